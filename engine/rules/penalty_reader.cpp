#include "engine/rules/penalty_reader.h"

#include <fmt/format.h>

#include "engine/formula/rule_program.h"

namespace saddle {
namespace {

// A penalty holds first derivatives of D, so ξ holds second ones, and J third ones. But A has none
// of them: it needs only the penalty's change with the generator, which moves the points of the
// gradient penalty alone, and under ReLU that changes no slope.
bool needs_third_derivatives(const RunSpec& run, PenaltyKind kind, const Capabilities& can) {
  using enum RuleProgram::Act;
  if (!run.formula) return run.rule->uses_own_curvature;
  const RuleProgram& program = *run.formula->program;
  return program.uses(jacobian) || program.uses(transposed) ||
         (program.uses(antisymmetric_transposed) && !spares_rotation(kind, can));
}

}  // namespace

void add_penalty(RunSpec& run, const Node& node, const Capabilities& can) {
  if (!can.sampled) node.refuse("a penalty is for GANs only");
  node.expect_object();
  if (!node.has("kind")) node.refuse(R"(it needs a "kind": "r1" or "gradient")");
  run.json[kPenaltyKey] = read_settings(node, penalty_settings());
  const Penalty& penalty = run.objective.penalty.emplace(run.json[kPenaltyKey].get<Penalty>());
  for (const RunSpec& own : run.rules()) {
    if (needs_third_derivatives(own, penalty.kind, can))
      node.refuse(fmt::format(
          R"("{}" with the penalty "{}" would need third derivatives. A penalty goes with rules that use ξ alone, and with SGA that is not aligned{})",
          own.rule->id, name_of(penalty.kind),
          penalty.kind == PenaltyKind::gradient ? ", if the discriminator is ReLU" : ""));
  }
}

}  // namespace saddle
