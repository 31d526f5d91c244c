#include "engine/studies/bifurcation_sweep.h"

#include "engine/families/field_dynamics.h"
#include "engine/families/findings.h"
#include "engine/simulation/costly_measures.h"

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

  for (Pacer pacer; process->steps() < steps && !process->diverged() && visited.size() < 24;) {
    if (pacer.spend(1)) co_yield 0;
    if (!try_step(*process)) continue;
    last = {last[1], last[2], game.leading_value(dynamics.game().strategies(process->position()))};
    if ((last[1] - last[0]) * (last[2] - last[1]) < 0) visited.push_back(last[1]);
  }
  if (visited.empty() && !process->diverged()) visited.push_back(last[2]);
  // A run on its way to infinity would flatten every branch.
  if (process->diverged() || std::abs(last[2]) > 1e4 * (1 + start.norm())) visited.clear();
}

class BifurcationJob final : public SweepJob<BifurcationSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  Task trial(const Scenario& scenario, BifurcationSweep::Outcome& outcome) override {
    const GameSpec& game = scenario.game();
    RunSpec run = scenario.runs()[0];
    // Turning points are found from reports, so a flow gets five in the time that it takes to move.
    if (run.rule->is_continuous()) run.step.size = game.can.scores ? 0.2 / game.width() : 0.05;
    const auto dynamics = scenario.dynamics<FieldDynamics>(run);
    dynamics->coarsen();
    for (std::uint64_t seed = 0; seed < BifurcationSweep::kStarts; ++seed) {
      const Vector start = seed == 0
                               ? scenario.start()
                               : game.read_start(Node(game.off_centre_start(seed), ""), {}, seed).x;
      std::vector<float> values;
      for (Task visits = add_visits(*dynamics, start, request_.cutoff, values); visits.resume();)
        co_yield 0;
      for (const float value : values) {
        const auto is_same = [&](const auto& visit) {
          return std::abs(visit.value - value) <= 1e-4F * std::abs(value) + 1e-9F;
        };
        if (std::ranges::none_of(outcome.visits, is_same)) outcome.visits.push_back({value, seed});
      }
    }
    // Each cell would repeat the analysis, so it is done only in small games.
    if (game.size() > 8) co_return;
    Findings findings;
    for (Task work = game.can.lists_rests() ? find_rests_of(scenario, run, outcome.rests)
                                            : game.find_reference(findings);
         work.resume();)
      co_yield 0;
    outcome.equilibrium = findings.reference();
  }
};

}  // namespace

std::unique_ptr<AnyJob> BifurcationSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<BifurcationJob>(scenario, request);
}

}  // namespace saddle
