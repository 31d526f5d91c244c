#pragma once

#include "engine/scenario/sweep_axis.h"
#include "engine/scenario/timeline.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/sweep.h"
#include "web/figures/shared/scene.h"
#include "web/plot/chart.h"

namespace saddle {

inline Axis axis_of(const SweepAxis& axis) {
  return {axis.label, axis.range, axis.log, axis.whole};
}

/// The runs that the axis changes. Of those that differ in nothing else there is one, which is the
/// one in focus if it can be.
std::vector<Index> distinct_runs(const Scenario& scenario, const SweepAxis& axis);

/// The cell of a grid over the plot that is under a point.
Eigen::Vector2i cell_under(const Plot& plot, Index points, Point point);

/// A mark of a sweep's chart, and what a click on it opens.
struct SweepTarget {
  Eigen::Vector2d values;
  Index run;
  Json start;  ///< Null to keep the scenario's.
};

/// What a click on a sweep opens: the nearest of the `targets`, or else `run` in the cell under it.
struct SweepClick {
  const Scenario& scenario;
  Plot plot;
  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;
  Index run;
  std::vector<SweepTarget> targets;

  void operator()(Json& json, Point point) const;
};

/// A sweep as far as the workers have got.
template <class S>
class Sweep {
 public:
  using Outcome = S::Outcome;
  using Cell = SweepCell<Outcome>;

  Sweep(const Scene& scene, SweepAxis across, std::optional<SweepAxis> up,
        const std::vector<Index>& runs)
      : x(std::move(across)),
        y(std::move(up)),
        points(scene.game().can.sampled ? scene.view().sweep.trainings : scene.view().sweep.points),
        cutoff(scene.game().can.sampled
                   ? steps_at(scene.scenario, scene.scenario.runs()[runs.front()],
                              natural_end(scene.scenario))
                   : scene.view().sweep.cutoff),
        scene_(scene),
        first_run_(runs.front()) {
    Json base = sweep_base(scene.scenario, runs);
    blank_swept_value(base, scene.scenario, x);
    if (y) blank_swept_value(base, scene.scenario, *y);
    parts = scene.jobs.request_shares<S>({base, std::ssize(runs), x, y, points, cutoff},
                                         Needs::game, y ? 2 : 1);
    for (const auto* part : parts) {
      for (const Cell& cell : part->cells) {
        // A stale report may be of a larger grid.
        if (cell.run < std::ssize(runs) && std::max(cell.i, cell.j) < points)
          cells.push_back({runs[cell.run], cell.i, cell.j, cell.outcome});
      }
    }
    std::ranges::sort(cells, {},
                      [](const Cell& cell) { return std::tuple(cell.i, cell.j, cell.run); });
  }

  double across(const Cell& cell) const { return x.cell(cell.i, points); }

  std::vector<Eigen::Vector2d> curve(Index run, double Outcome::* value) const {
    std::vector<Eigen::Vector2d> curve;
    for (const Cell& cell : cells) {
      if (cell.run == run) curve.emplace_back(across(cell), cell.outcome.*value);
    }
    return curve;
  }

  /// Draws a chart on which a click opens a run.
  Figure figure(Chart& chart, Point size, std::vector<SweepTarget> targets = {}) const {
    Figure figure{size};
    finish(figure, chart.draw(figure, scene_.theme, figure.bounds()), std::move(targets));
    return figure;
  }

  void finish(Figure& figure, const Plot& plot, std::vector<SweepTarget> targets = {}) const {
    figure.progress = progress_of(parts);
    if (scene_.scenario.can_edit(part_of(x)) && (!y || scene_.scenario.can_edit(part_of(*y))))
      figure.click =
          SweepClick{scene_.scenario, plot, x, y, points, first_run_, std::move(targets)};
  }

  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;
  Step cutoff;
  std::vector<const Reported<S>*> parts;
  std::vector<Cell> cells;  ///< With each run's place in the scenario.

 private:
  const Scene& scene_;
  Index first_run_;
};

}  // namespace saddle
