#include "web/figures/shared/sweep_view.h"

#include "engine/scenario/edits.h"

namespace saddle {

std::vector<Index> distinct_runs(const Scenario& scenario, const SweepAxis& axis) {
  const auto blanked = [&](Index run) {
    Json base = sweep_base(scenario, {run});
    blank_swept_value(base, scenario, axis);
    return base;
  };
  std::vector<Index> runs;
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run) {
    if (!affects(axis, scenario, run)) continue;
    const auto twin = std::ranges::find(runs, blanked(run), blanked);
    if (twin == runs.end()) runs.push_back(run);
    else if (run == scenario.focus()) *twin = run;
  }
  return runs;
}

Eigen::Vector2i cell_under(const Plot& plot, Index points, Point point) {
  const Point share = (point - plot.box().low).cwiseQuotient(plot.box().size());
  return (Point(share.x(), 1 - share.y()) * (points - 1)).array().round().cast<int>();
}

void SweepClick::operator()(Json& json, Point point) const {
  if (!plot.box().contains(point)) return;
  // The column is the one that the readout names.
  const auto nearest = std::ranges::min_element(targets, {}, [&](const SweepTarget& target) {
    const Point gap = (plot.at(target.values.x(), target.values.y()) - point).cwiseAbs();
    return std::pair(gap.x(), gap.y());
  });
  const Eigen::Vector2i cell = cell_under(plot, points, point);
  const SweepTarget chosen =
      nearest != targets.end()
          ? *nearest
          : SweepTarget{{x.cell(cell.x(), points), y ? y->cell(cell.y(), points) : 0}, run};
  Edit edit(scenario);
  // The axes are written down, so that they stay as they are when the values change.
  set_sweep_axis(edit.json, &SweepSpec::x, x);
  choose_swept_value(edit, x, chosen.run, chosen.values.x());
  if (y) {
    set_sweep_axis(edit.json, &SweepSpec::y, *y);
    choose_swept_value(edit, *y, chosen.run, chosen.values.y());
  }
  if (chosen.run != scenario.focus()) set_view(edit.json, &ViewSpec::focus, chosen.run);
  if (!chosen.start.is_null() && scenario.can_edit(Part::start)) set_start(edit.json, chosen.start);
  json = std::move(edit.json);
}

}  // namespace saddle
