#include "web/figures/headless.h"

#include "engine/scenario/timeline.h"
#include "web/figures/printing.h"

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

std::string figure_svg(const Scenario& scenario, std::string_view id, bool dark, bool thumbnail) {
  if (id.empty()) check_figure_ids(scenario);
  const FigureInfo* info =
      id.empty() ? shown_figures(scenario)[0] : &named_figure(scenario, Node(Json(id), "figure"));
  ImmediateJobs jobs(scenario);
  const double clock = scenario.view().at.value_or(natural_end(scenario));
  Theme theme = Theme::of(dark);
  theme.bare = thumbnail;
  const Scene scene(scenario, jobs, theme, clock, horizon_for(scenario, clock));
  return thumbnail ? thumbnail_svg(scene, *info) : export_svg(scene, *info);
}

}  // namespace saddle
