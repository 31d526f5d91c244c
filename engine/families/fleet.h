#pragma once

#include "engine/families/field_dynamics.h"

namespace saddle {

/// A run's dynamics, made ready to be started many times. If its own start plays every strategy, so
/// must the others.
struct Blueprint {
  /// What is measured before each step. The unrest is squared, since a root would hold up the
  /// lanes.
  enum class Gauges : std::uint8_t {
    none,
    unrest,
    unrest_and_losses,
  };

  Blueprint(FieldDynamics& dynamics, Gauges gauges);

  Index gauge_count() const;

  FieldDynamics& dynamics;
  Gauges gauges;
  std::optional<CompiledStep> step;  ///< None for a flow, or a game too large to compile.
};

/// Runs that go on side by side: in SIMD lanes if their step can be compiled, and otherwise one
/// after another. Their numbers are those of each run alone.
class Fleet {
 public:
  struct Launch {
    const Blueprint& blueprint;  ///< It must outlive the run.
    const Vector& start;
    double step_size;  ///< Unless the step is compiled, that of the blueprint's own run.
    std::uint64_t path = 0;
    Dial::Lists dials;  ///< Likewise only for a compiled step.
  };

  /// An empty fleet for runs like these.
  static std::unique_ptr<Fleet> of(const Blueprint& blueprint);
  virtual ~Fleet() = default;

  virtual bool suits(const Blueprint& blueprint) const = 0;
  /// How many runs it is best to have at once.
  virtual Index room() const = 0;
  virtual void add(const Launch& launch) = 0;
  /// The last run takes its place.
  virtual void remove(Index run) = 0;

  /// Each run takes so many steps, unless it diverges. A flow takes fewer if they are hard.
  virtual void advance(int steps) = 0;
  virtual bool diverged(Index run) = 0;
  /// The last finite one.
  virtual Lanes::Entries position(Index run) = 0;
  /// A column of gauges for each step that the run began in the last `advance`.
  virtual Lanes::Log gauges(Index run) = 0;
};

/// So many independent paths from the scenario's start, in fleets of `Lanes::kMost`.
std::vector<std::unique_ptr<Fleet>> fleets_of_paths(const Blueprint& blueprint, Index first_path,
                                                    Index count);

}  // namespace saddle
