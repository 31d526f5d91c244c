#pragma once

#include "engine/compiler/trace.h"
#include "engine/math/gibbs_maps.h"
#include "engine/model/game.h"
#include "engine/rules/run_spec.h"

namespace saddle {

/// A stepped rule and a small game, fused into one kernel.
struct CompiledStep {
  /// A step as it is traced. Whatever else should go on beside it adds its own slots and logs.
  struct Moment {
    Trace& trace;
    Game<Traced>& game;     ///< Without its noise.
    const TracedVector& w;  ///< Before the step.
    Traced steps;           ///< Likewise.
    Traced eta;
  };
  using Beside = std::function<void(const Moment&)>;

  /// The runs that it is for.
  struct Use {
    bool alone;     ///< One at a time.
    bool unmasked;  ///< None of them starts with a strategy that is never played.
  };

  static bool is_unmasked(const Vector& w) { return !std::ranges::contains(w, kMasked); }

  /// None if the game or the rule cannot be traced, or is too large.
  static std::optional<CompiledStep> of(Game<double>& game, const RunSpec& run, Use use,
                                        const Beside& beside);

  // The slots.
  static constexpr Index kSteps = 0;
  static constexpr Index kStepSize = 1;  ///< Before any decay.
  static constexpr Index kUnsound =
      2;  ///< 0 until a step begins where ‖w‖² is not finite. Then NaN.
  Slice w() const { return {3, size}; }
  Slice start() const { return {w().end(), size}; }
  Slice memory() const { return {start().end(), blank_memory.size()}; }
  Slice beside() const { return {memory().end(), kernel.variables() - memory().end()}; }

  Kernel kernel;
  Index size;
  Vector blank_memory;
};

}  // namespace saddle
