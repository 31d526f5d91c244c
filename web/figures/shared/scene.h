#pragma once

#include "engine/families/columns.h"
#include "engine/studies/analysis.h"
#include "engine/studies/run.h"
#include "web/figures/shared/job_source.h"
#include "web/plot/figure.h"
#include "web/plot/theme.h"

namespace saddle {

/// Everything that a figure is drawn from.
struct Scene {
  /// Asks for the analysis and, once that has reported, for the runs at the clock.
  Scene(const Scenario& scenario, JobSource& jobs, const Theme& theme, double clock,
        double horizon);

  const Scenario& scenario;
  JobSource& jobs;
  const Theme& theme;
  double clock;    ///< In steps or in time, as the scenario counts.
  double horizon;  ///< Where the timeline ends.
  /// Whether the analysis is kept from the reader: hidden by a teacher, and not yet revealed.
  bool concealed;
  bool pen = false;            ///< Whether the pointer draws a GAN's data.
  bool on_page = false;        ///< Whether it is on the page, where a figure may have buttons.
  double elapsed = kInfinity;  ///< The seconds since a figure's button was pressed.
  const Reported<Analysis>& analysis;
  std::vector<const Reported<Run>*> runs;

  const GameSpec& game() const { return scenario.game(); }
  const ViewSpec& view() const { return scenario.view(); }
  Index count() const { return std::ssize(runs); }
  const Frame& frame(Index run) const { return runs[run]->frame; }
  const Frame& focused() const { return frame(scenario.focus()); }
  /// The phase of the run in focus that takes its next step.
  const RunSpec& phase() const;
  /// Whether each run has reached the clock, or can go no further.
  bool arrived() const;
  /// The findings that may be shown: none while the analysis is concealed.
  const Findings& findings() const;
  bool has_mixed_equilibrium() const {
    return findings().equilibrium() != nullptr && findings().equilibrium()->fully_mixed;
  }
  /// The width of the payoffs, or 1 while it is unknown.
  double width() const { return analysis.width; }
  /// The column of a series that the clock counts.
  std::string_view clock_column() const {
    return scenario.counts_steps() ? column::kStep : column::kTime;
  }
};

/// Fixed points are sought from the start, and from where the runs go.
inline Needs analysis_needs(const GameSpec& game) {
  return game.can.losses ? Needs::numbers : Needs::game;
}

using FigureBuilder = Figure(const Scene& scene, Point size);

}  // namespace saddle
