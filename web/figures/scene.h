#pragma once

#include "engine/scenario/scenario.h"
#include "engine/simulation/packet.h"
#include "web/figures/theme.h"

namespace saddle {

/// What makes a job start again, beside a change in its spec.
enum class Needs : std::uint8_t { game, numbers };

/// Where figures get their numbers. A figure asks each time it is drawn, and a job that nobody asks
/// for any more is dropped. The page answers from workers; the command, on the spot.
class JobSource {
 public:
  virtual ~JobSource() = default;

  /// The job's latest report, which may be partial or a little stale; an empty packet before the
  /// first. Jobs of one kind are told apart by the spec's `run`, `part`, `trial`
  /// or number of axes. A spec with
  /// `wait` is likely to change in a moment, and need not be started yet.
  virtual const Packet& request(const Json& spec, Needs needs, double goal = 0) = 0;
  /// Into how many parts long work should be split.
  virtual int workers() const = 0;
};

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
  const Packet* analysis;
  std::vector<const Packet*> runs;

  const GameSpec& game() const { return scenario.game(); }
  Index count() const { return std::ssize(runs); }
  const Packet& focused() const { return *runs[scenario.focus()]; }
  /// The findings that may be shown: none while the analysis is concealed.
  const Json& findings() const;
  /// The zero-sum equilibrium, likewise. Empty if there is none.
  Vector equilibrium() const;
  /// The width of the payoffs, or 1 while it is unknown.
  double width() const { return analysis->head.value("width", 1.0); }
  /// Shares a job among the workers, as parts numbered in its spec.
  std::vector<const Packet*> in_parts(Json spec, Needs needs) const;
  /// The column of a series that the clock counts, and its label.
  const char* clock_column() const { return scenario.counts_steps() ? "step" : "time"; }
};

/// The mean progress of some jobs. One whose report is stale has made none.
double progress_of(const std::vector<const Packet*>& parts);
/// Whether a job has finished what it was last asked.
inline bool is_done(const Packet& packet) { return packet.head.value("done", false); }
/// Whether there is a report, and it is of the scenario as it is now.
inline bool is_current(const Packet& packet) {
  return packet.head.contains("done") && !packet.head.contains("stale");
}

}  // namespace saddle
