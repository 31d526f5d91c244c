#include "engine/families/smooth/settling.h"

#include "engine/families/pursuit.h"
#include "engine/families/smooth/zeros.h"
#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

Destination follow(SmoothDynamics& dynamics) {
  dynamics.coarsen();
  Pursuit pursuit(dynamics, dynamics.conditions().start,
                  1e4 / static_cast<double>(8 + dynamics.spec().size()));
  while (pursuit.look()) {
    if (pursuit.is_still(1e-4 * (1 + pursuit.x().norm())))
      return {pursuit.x(), true, pursuit.x().cwiseAbs()};
  }
  if (pursuit.diverged()) return {};
  return {pursuit.x(), false, pursuit.is_bounded() ? pursuit.reach() : Vector()};
}

}  // namespace

Destination destination_of(const SmoothSpec& spec, const RunSpec& run,
                           const Conditions& conditions) {
  SmoothDynamics dynamics(spec, run.without_chance(), conditions);
  return follow(dynamics);
}

std::optional<Vector> settling_point(SmoothDynamics& dynamics) {
  const Destination end =
      destination_of(dynamics.spec().as<SmoothSpec>(), dynamics.run(), dynamics.conditions());
  if (end.reached && dynamics.run().traits.perturbed) return end.x;
  const auto point = end.reached ? zero_near(dynamics.game(), end.x) : std::nullopt;
  return point ? point : flows_fixed_point(dynamics, dynamics.game());
}

std::optional<Vector> flows_fixed_point(const Dynamics& dynamics, SmoothGame& game) {
  const auto& spec = dynamics.spec().as<SmoothSpec>();
  const Vector& start = dynamics.conditions().start;
  if (is_linear(game)) return zero_near(game, start);
  static const RunSpec flow = read_run(Node(run_json(flow_rule()), ""), spec.context({}));
  SmoothDynamics flowing(spec, flow, dynamics.conditions(), game);
  for (const Vector& guess : {follow(flowing).x, start, Vector(Vector::Zero(start.size()))}) {
    if (auto point = guess.size() > 0 ? zero_near(game, guess) : std::nullopt) return point;
  }
  return std::nullopt;
}

}  // namespace saddle
