#include "engine/studies/sweep_variants.h"

#include "engine/families/catalogue.h"
#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/formula/rule_program.h"
#include "engine/rules/run_formula.h"
#include "engine/rules/run_settings.h"

namespace saddle {
namespace {

SmoothGame* settling_game(FieldDynamics& dynamics) {
  return dynamics.run().traits.perturbed ? nullptr : dynamic_cast<SmoothGame*>(&dynamics.game());
}

Tuning untuned(const std::shared_ptr<Variant>& variant) {
  const std::optional<RuleFormula>& formula = variant->dynamics->run().formula;
  return {variant, variant->dynamics->step().size,
          formula ? formula->parameters : std::vector<double>(), variant->landscape};
}

/// Whether the start and the game, but for its losses, ignore these parameters. A number that is
/// worked out from NaN is refused.
bool ignores(const Scenario& scenario, const std::vector<std::string>& names) try {
  Parameters spoilt = scenario.parameters();
  for (const std::string& name : names) spoilt[name] = kAbsent;
  read_game(Node(scenario.game().json, ""), spoilt, scenario.seed())
      ->read_start(Node(scenario.written_start(), ""), spoilt, scenario.seed());
  return true;
} catch (const Refusal&) {
  return false;
}

/// Returns false if it has no dial.
bool tune_setting(Tuning& tuning, const std::string& id, double value) {
  const auto within = [&](Interval allowed) {
    return value >= allowed.low && value <= allowed.high;
  };
  if (id == kStepId) {
    tuning.step_size = value;
    return within(kStepRange);
  }
  const Setting* const setting = formula_setting(tuning.variant->dynamics->rule());
  if (tuning.rule_parameters.empty() || !tuning.variant->tuned_run.own_rules.empty() ||
      setting == nullptr || setting->id != id || !within(setting->allowed))
    return false;
  tuning.rule_parameters[0] = value;
  return true;
}

/// Brings a variant's landscape to these parameters. Returns false if its game cannot be tuned so.
bool tune_landscape(Variant& variant, const Parameters& parameters) {
  if (!variant.landscape) return true;
  const SmoothGame& game = *settling_game(*variant.dynamics);
  const auto is_same = [&](const auto& one) {
    return one.second == variant.landscape->parameters.at(one.first) || !game.uses(one.first);
  };
  if (std::ranges::all_of(parameters, is_same)) return true;
  std::optional<SmoothGame> other = game.with(parameters);
  if (other)
    variant.landscape = std::make_shared<Landscape>(
        parameters, KnownZeros(std::move(*other), &variant.landscape->zeros));
  return other.has_value();
}

}  // namespace

Variant::Variant(Scenario read, const SweepPlace& place)
    : place(place),
      scenario(std::move(read)),
      dynamics(scenario.dynamics<FieldDynamics>(scenario.runs()[0])),
      blueprint(*dynamics, settling_game(*dynamics) != nullptr
                               ? Blueprint::Gauges::unrest_and_losses
                               : Blueprint::Gauges::unrest),
      tuned_run(dynamics->run()) {}

Fleet::Launch Tuning::launch() const {
  const auto game = landscape && variant->blueprint.step ? landscape->zeros.game().dials()
                                                         : std::span<const double>();
  return {variant->blueprint, variant->dynamics->start(), step_size, 0, {rule_parameters, game}};
}

double Tuning::radius_at(const Vector& point) const {
  std::list<Lineariser>& known = landscape->linearisers;
  auto there = std::ranges::find(known, point, &Lineariser::point);
  if (there == known.end()) {
    if (known.size() == KnownZeros::kMost) known.pop_back();
    there = known.emplace(known.begin(), landscape->zeros.game(), variant->dynamics->run(), point);
  }
  there->tune(rule_parameters);
  const Linearisation* const linear = there->at(step_size);
  return linear != nullptr ? linear->spectral_radius() : kAbsent;
}

Variants::Variants(const Scenario& scenario, const SweepRequest& request)
    : scenario_(scenario), request_(request), last_(request.runs) {
  for (Index i = 0; i < request.points; ++i) {
    across_.push_back(request.x.cell(i, request.points));
    up_.push_back(request.y ? request.y->cell(i, request.points) : 0);
  }
}

std::optional<Tuning> Variants::at(const SweepPlace& place) {
  std::shared_ptr<Variant>& last = last_[place.run];
  if (auto tuning = last && last->blueprint.step ? tuned(last, place) : std::nullopt) return tuning;
  std::optional<Scenario> scenario = request_.at(scenario_, place);
  if (!scenario) return std::nullopt;
  const std::shared_ptr<Landscape> earlier = last ? last->landscape : nullptr;
  const bool same_start = last && last->scenario.start() == scenario->start();
  last = std::make_shared<Variant>(std::move(*scenario), place);
  if (const SmoothGame* const game = settling_game(*last->dynamics)) {
    const Parameters& parameters = last->scenario.parameters();
    last->landscape = std::make_shared<Landscape>(
        parameters, KnownZeros(*game, earlier ? &earlier->zeros : nullptr));
    if (earlier && same_start && earlier->parameters == parameters)
      last->landscape->usual_point = earlier->usual_point;
  }
  return untuned(last);
}

bool Variants::can_tune(Variant& variant, const std::vector<std::string>& names) {
  if (names.empty() || variant.tunable.contains(names)) return true;
  const bool tunable = !untunable_.contains(names) && ignores(variant.scenario, names);
  (tunable ? variant.tunable : untunable_).insert(names);
  return tunable;
}

std::optional<Tuning> Variants::tuned(const std::shared_ptr<Variant>& variant,
                                      const SweepPlace& place) {
  Tuning tuning = untuned(variant);
  Parameters parameters = variant->scenario.parameters();
  std::vector<std::string> changed;
  const auto turn = [&](const SweepAxis& axis, bool moved, double value) {
    if (!moved) return true;
    if (!is_parameter(axis)) return tune_setting(tuning, axis.setting, value);
    parameters[changed.emplace_back(parameter_of(axis))] = value;
    return true;
  };
  if (!turn(request_.x, variant->place.i != place.i, across_[place.i]) ||
      (request_.y && !turn(*request_.y, variant->place.j != place.j, up_[place.j])) ||
      !can_tune(*variant, changed) || !tune_landscape(*variant, parameters))
    return std::nullopt;
  tuning.landscape = variant->landscape;

  RunSpec& run = variant->tuned_run;
  if (!run.own_rules.empty() && !changed.empty()) return std::nullopt;
  if (!run.rule->typed || changed.empty()) return tuning;
  for (std::size_t k = 0; const std::string& name : run.formula->program->parameters)
    tuning.rule_parameters[k++] = parameters.at(name);
  return tune_formula(run, tuning.rule_parameters) ? std::optional(std::move(tuning))
                                                   : std::nullopt;
}

}  // namespace saddle
