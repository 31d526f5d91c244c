#include "web/figures/headless.h"

#include "engine/scenario/timeline.h"

namespace saddle {

Mailbox& ImmediateJobs::fetch(Errand errand) {
  const double goal = errand.wanted.goal;
  const auto [entry, added] = reports_.try_emplace({errand.study, errand.request, goal});
  if (!added) return entry->second;
  const auto job = start_job(errand.study, scenario_, errand.request);
  while (!job->work(goal, Deadline())) {
  }
  entry->second.deliver({.standing = {goal, true, job->progress()}, .rest = job->encoded_report()});
  return entry->second;
}

Scene final_scene(const Scenario& scenario, JobSource& jobs) {
  const double clock = scenario.view().at.value_or(natural_end(scenario));
  return {scenario, jobs, Theme::of(false), clock, horizon_for(scenario, clock)};
}

std::string print_now(const Scenario& scenario, const PrintOptions& options) {
  check_figure(scenario, options);
  ImmediateJobs jobs(scenario);
  return print(final_scene(scenario, jobs), options).text;
}

}  // namespace saddle
