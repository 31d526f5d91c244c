#include "engine/rules/run_spec.h"

#include "engine/formula/rule_program.h"
#include "engine/rules/catalogue.h"

namespace saddle {

bool RunSpec::measures_too(CostlyMeasure measure) const {
  return std::ranges::contains(measures, measure);
}

std::vector<const RunSpec*> RunSpec::phases() const {
  std::vector<const RunSpec*> all;
  for (const RunSpec* phase = this; phase != nullptr; phase = phase->next.get())
    all.push_back(phase);
  return all;
}

const RunSpec& RunSpec::phase_of(Step number) const {
  const RunSpec* phase = this;
  while (number > phase->until()) phase = phase->next.get();
  return *phase;
}

Json RunSpec::unchanging() const {
  Json alone = json;
  alone.erase(kChangesKey);
  return alone;
}

bool RunSpec::decays() const { return step.decay > 0 || (next && next->decays()); }

RunSpec RunSpec::without_chance() const {
  RunSpec sure = *this;
  if (next) sure.next = std::make_shared<const RunSpec>(next->without_chance());
  sure.noise.reset();
  if (moran) sure.rule = &infinite_population_rule();
  return sure;
}

bool RunSpec::is_leader_flow() const {
  return rule->motion == Motion::flow && traits.follows_field && !policy_field &&
         scoring.exploration == 0;
}

bool RunSpec::is_plain_flow() const {
  return is_leader_flow() && scoring.is_plain() && players.empty();
}

bool RunSpec::keeps_faces() const {
  return rule->moves_w() ? scoring.regularizer.is_steep() : traits.keeps_faces;
}

bool RunSpec::is_timed() const {
  return std::ranges::any_of(rules(), [](const RunSpec& one) {
    return one.formula && one.formula->program->uses(RuleProgram::Act::clock);
  });
}

bool RunSpec::can_linearise() const {
  const auto has_linear_optimizer = [](const auto& one) {
    return one.optimizer.descent <= Descent::momentum;
  };
  const auto has_linear_memory = [](const RunSpec& one) {
    return !one.formula || one.formula->program->is_linear_in_memory();
  };
  return (players.empty() ? has_linear_optimizer(*this)
                          : std::ranges::all_of(players, has_linear_optimizer)) &&
         std::ranges::all_of(rules(), has_linear_memory);
}

}  // namespace saddle
