#include "engine/studies/training_sweep.h"

#include "engine/families/columns.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

class TrainingSweepJob final : public SweepJob<TrainingSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  Task trial(const Scenario& scenario, TrainingSweep::Outcome& outcome) override {
    Simulation simulation(scenario, 0, {}, false, request_.cutoff + 1);
    while (!simulation.move_to(simulation.dynamics().final_step(), Deadline(0))) co_yield 0;
    if (simulation.process().diverged()) co_return;
    outcome = {simulation.measured(column::kModes), simulation.measured(column::kQuality),
               simulation.measured(column::kDivergence)};
  }
};

}  // namespace

std::unique_ptr<AnyJob> TrainingSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<TrainingSweepJob>(scenario, request);
}

}  // namespace saddle
