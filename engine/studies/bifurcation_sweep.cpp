#include "engine/studies/bifurcation_sweep.h"

#include "engine/families/field_dynamics.h"
#include "engine/families/findings.h"

namespace saddle {
namespace {

/// Runs from one start, and notes the turning points of the second half, or else where it ends.
Task add_visits(FieldDynamics& dynamics, Vector start, Step steps, std::vector<float>& visited) {
  const GameSpec& game = dynamics.spec();
  const auto process = dynamics.process_at(dynamics.position_of(start));
  while (process->steps() < steps / 2 && !process->diverged()) {
    process->advance(steps / 2, 500);
    co_yield 0;
  }
  Eigen::Vector3d last = Eigen::Vector3d::Constant(kAbsent);
  const std::size_t before = visited.size();
  for (Pacer pacer;
       process->steps() < steps && !process->diverged() && visited.size() < before + 24;) {
    if (pacer.spend(1)) co_yield 0;
    if (!try_step(*process)) continue;
    last = {last[1], last[2], game.leading_value(dynamics.game().strategies(process->position()))};
    if ((last[1] - last[0]) * (last[2] - last[1]) < 0) visited.push_back(last[1]);
  }
  if (visited.size() == before && !process->diverged()) visited.push_back(last[2]);
}

void add_rests(const GameSpec& game, const Findings& findings, BifurcationSweep::Outcome& outcome) {
  const auto add_rest = [&](const Vector& x, bool attracts) {
    (attracts ? outcome.attracting : outcome.other_rests).push_back(game.leading_value(x));
  };
  if (findings.smooth) {
    for (const FixedPoint& fixed : findings.smooth->fixed_points)
      add_rest(fixed.w, fixed.attracting == Verdict::yes);
    return;
  }
  const StrategicFindings& found = *findings.strategic;
  if (found.population) {
    for (const RestPoint& rest : found.population->rest_points)
      add_rest(rest.point, rest.stability == Stability::attracting);
  } else if (found.bimatrix) {
    for (const auto& [first, second] : found.bimatrix->equilibria)
      outcome.equilibria.push_back(game.leading_value(first.values));
  } else if (found.equilibrium) {
    outcome.equilibria.push_back(game.leading_value(found.equilibrium->x));
  }
}

class BifurcationJob final : public SweepJob<BifurcationSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  static constexpr std::uint64_t kStarts = 6;

  Task trial(const Scenario& scenario, BifurcationSweep::Outcome& outcome) override {
    const GameSpec& game = scenario.game();
    RunSpec run = scenario.runs()[0];
    // Turning points are found from reports, so a flow gets five in the time that it takes to move.
    if (run.rule->is_continuous()) run.step.size = game.can.scores ? 0.2 / game.width() : 0.05;
    const auto dynamics = scenario.dynamics<FieldDynamics>(run);
    dynamics->coarsen();
    for (std::uint64_t seed = 0; seed < kStarts; ++seed) {
      const Vector start = seed == 0
                               ? scenario.start()
                               : game.read_start(Node(game.off_centre_start(seed), ""), {}, seed).x;
      for (Task visits = add_visits(*dynamics, start, request_.cutoff, outcome.visited);
           visits.resume();)
        co_yield 0;
    }
    // Each cell would repeat the analysis, so it is done only in small games.
    if (game.size() > 8 || (game.count() > 2 && game.can.scores)) co_return;
    Findings findings;
    for (Task work = scenario.analyse(findings); work.resume();) co_yield 0;
    add_rests(game, findings, outcome);
  }
};

}  // namespace

std::unique_ptr<AnyJob> BifurcationSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<BifurcationJob>(scenario, request);
}

}  // namespace saddle
