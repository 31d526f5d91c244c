#include "web/figures/headless.h"

#include "engine/simulation/timeline.h"
#include "web/figures/svg.h"

namespace saddle {

const Packet& ImmediateJobs::request(const Json& spec, Needs /*needs*/, double goal) {
  const auto [entry, added] = reports_.try_emplace({to_text(spec), goal});
  if (!added) return entry->second;
  const auto job = make_job(scenario_, spec);
  while (!job->work(goal, Deadline())) {
  }
  entry->second = job->report();
  entry->second.head["done"] = true;
  return entry->second;
}

std::string figure_svg(const Scenario& scenario, std::string_view id, bool dark, bool thumbnail) {
  if (id.empty()) check_figure_ids(scenario);
  const FigureInfo& info =
      id.empty() ? *shown_figures(scenario)[0] : named_figure(scenario, Node(Json(id), "figure"));

  ImmediateJobs jobs(scenario);
  const double clock = scenario.view().value("at", natural_end(scenario));
  Theme theme = Theme::of(dark);
  theme.bare = thumbnail;
  const Scene scene(scenario, jobs, theme, clock, horizon_for(scenario, clock));
  return thumbnail ? thumbnail_svg(scene, info) : export_svg(scene, info);
}

}  // namespace saddle
