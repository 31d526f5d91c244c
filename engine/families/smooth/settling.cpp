#include "engine/families/smooth/settling.h"

#include "engine/families/pursuit.h"
#include "engine/families/smooth/zeros.h"
#include "engine/rules/run_reader.h"

namespace saddle {

Destination destination_of(const SmoothSpec& spec, RunSpec run, const Conditions& conditions) {
  run.noise.reset();
  SmoothDynamics dynamics(spec, run, conditions);
  dynamics.coarsen();
  Pursuit pursuit(dynamics, conditions.start, 1e4 / static_cast<double>(8 + spec.size()));
  while (pursuit.look()) {
    if (pursuit.is_still(1e-4 * (1 + pursuit.x().norm()))) return {pursuit.x(), true};
  }
  return {pursuit.diverged() ? Vector() : pursuit.x(), false};
}

std::optional<Vector> settling_point(SmoothDynamics& dynamics) {
  const Destination end =
      destination_of(dynamics.spec().as<SmoothSpec>(), dynamics.run(), dynamics.conditions());
  if (end.reached && dynamics.run().traits.perturbed) return end.x;
  const auto point = end.reached ? zero_near(dynamics.game(), end.x) : std::nullopt;
  return point ? point : flows_fixed_point(dynamics);
}

std::optional<Vector> flows_fixed_point(SmoothDynamics& dynamics) {
  const auto& spec = dynamics.spec().as<SmoothSpec>();
  const Vector& start = dynamics.conditions().start;
  if (is_linear(dynamics.game())) return zero_near(dynamics.game(), start);
  const Json flow = run_json(flow_rule());
  const Vector end =
      destination_of(spec, read_run(Node(flow, ""), spec.context({})), dynamics.conditions()).x;
  for (const Vector& guess : {end, start, Vector(Vector::Zero(start.size()))}) {
    if (auto point = guess.size() > 0 ? zero_near(dynamics.game(), guess) : std::nullopt)
      return point;
  }
  return std::nullopt;
}

}  // namespace saddle
