#include "web/figures/headless.h"

#include "engine/simulation/dynamics.h"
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

double natural_end(const Scenario& scenario) {
  if (scenario.stop()) return scenario.stop()->amount;
  double end = 0;
  for (const Json& run : scenario.runs()) {
    const auto steps = static_cast<double>(default_steps(scenario.game(), run));
    end = std::max(end, scenario.counts_steps() ? steps : steps * run["step"].get<double>());
  }
  return end;
}

double horizon_for(const Scenario& scenario, double furthest) {
  double horizon = natural_end(scenario);
  if (horizon <= 0) horizon = 1;
  while (horizon < furthest) horizon *= 2;
  return horizon;
}

std::string figure_svg(const Scenario& scenario, std::string_view id, bool dark, bool thumbnail) {
  const auto figures = id.empty() ? shown_figures(scenario) : figures_for(scenario);
  Words ids;
  for (const FigureInfo* info : figures) ids.push_back(info->id);
  const FigureInfo& info = *figures[id.empty() ? 0 : Node(Json(id), "figure").one_of(ids)];

  ImmediateJobs jobs(scenario);
  const double clock = scenario.view().value("at", natural_end(scenario));
  Theme theme = Theme::of(dark);
  theme.bare = thumbnail;
  const Scene scene(scenario, jobs, theme, clock, horizon_for(scenario, clock));
  return thumbnail ? thumbnail_svg(scene, info) : export_svg(scene, info);
}

}  // namespace saddle
