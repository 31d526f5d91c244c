#include "engine/studies/seeds.h"

#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

class SeedsJob final : public TaskJob<Seeds> {
 public:
  SeedsJob(const Scenario& scenario, Request request)
      : scenario_(scenario), request_(std::move(request)) {}

 private:
  Task run() override {
    const auto& [column, seeds, until, share] = request_;
    const bool gan = scenario_.game().can.sampled;
    const Index trials = std::ssize(scenario_.runs()) * seeds;
    // Trials are numbered seed by seed within each run, and dealt to the workers in turn, so each
    // worker gets some of every rule.
    for (Index trial = share.index; trial < trials; trial += share.count) {
      const Index seed = trial % seeds + 1;
      const Scenario reseeded = scenario_.with_seed(seed);
      const auto dynamics = reseeded.dynamics(reseeded.runs()[trial / seeds]);
      const Step last = gan ? dynamics->final_step() : dynamics->steps_at(until);
      Simulation simulation(reseeded, trial / seeds, {}, false, gan ? 0 : last / 400 + 1);
      while (!simulation.move_to(last, Deadline(0))) {
        co_yield (static_cast<double>(trial - share.index) +
                  simulation.share_of(last) * static_cast<double>(share.count)) /
            static_cast<double>(trials + share.count - 1 - share.index);
      }
      const RunSeries series = simulation.series();
      const Index kept = std::ranges::find(series.columns, column) - series.columns.begin();
      report_.trials.push_back(
          {trial / seeds, seed, series.curve(gan || scenario_.counts_steps() ? 0 : 1, kept)});
    }
  }

  const Scenario& scenario_;
  Request request_;
};

}  // namespace

std::unique_ptr<AnyJob> Seeds::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<SeedsJob>(scenario, request);
}

}  // namespace saddle
