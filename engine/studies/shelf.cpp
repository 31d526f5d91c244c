#include "engine/studies/shelf.h"

#include <list>

#include "engine/rules/run_reader.h"
#include "engine/scenario/timeline.h"

namespace saddle {
namespace {

constexpr std::size_t kIdleBytes = 300 << 20;

struct Training {
  Training(Scenario of, Index run)
      : scenario(std::move(of)), run(run), simulation(scenario, run, {}, true) {}

  Scenario scenario;
  Index run;
  Simulation simulation;
};
/// The newest first.
using Shelf = std::list<std::shared_ptr<Training>>;

void inherit_the_most(Training& heir, const Shelf& shelf) {
  const auto shared = [&](const std::shared_ptr<Training>& old) {
    return steps_in_common(heir.scenario, heir.run, old->scenario, old->run);
  };
  const auto best = std::ranges::max_element(shelf, {}, [&](const auto& old) {
    return std::min(shared(old), old->simulation.furthest());
  });
  if (best != shelf.end() && shared(*best) > 0)
    heir.simulation.inherit((*best)->simulation, shared(*best));
}

void drop_the_oldest(Shelf& shelf) {
  Index count = 0;
  std::size_t bytes = 0;
  shelf.remove_if([&](const std::shared_ptr<Training>& one) {
    if (one.use_count() > 1) return false;
    bytes += one->simulation.bytes();
    return ++count > kMaxRuns || bytes > kIdleBytes;
  });
}

}  // namespace

std::shared_ptr<Simulation> watched_run(const Scenario& scenario, Index run, Vector reference) {
  if (!scenario.game().can.sampled)
    return std::make_shared<Simulation>(scenario, run, std::move(reference), true);
  static Shelf shelf;
  const Json experiment = scenario.experiment();
  const auto same = std::ranges::find_if(shelf, [&](const std::shared_ptr<Training>& one) {
    return one->run == run && one->scenario.experiment() == experiment;
  });
  auto training = same != shelf.end() ? *same : std::make_shared<Training>(scenario, run);
  if (same != shelf.end()) shelf.erase(same);
  else inherit_the_most(*training, shelf);
  shelf.push_front(training);
  drop_the_oldest(shelf);
  return {training, &training->simulation};
}

}  // namespace saddle
