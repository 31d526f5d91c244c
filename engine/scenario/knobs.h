#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

inline constexpr std::string_view kStartPrefix = "start.";
inline constexpr std::string_view kGamePrefix = "game.";

/// Something that can be swept, and the value that it now has.
struct Knob {
  SweepAxis axis;
  double value;
};
using Knobs = std::vector<Knob>;

/// Whether a sweep can judge the run. Outside a GAN, it asks where one rule settles.
inline bool can_be_swept(const GameSpec& game, const RunSpec& run) {
  return !run.moran && (!run.next || game.can.sampled);
}
/// Those of a run, apart from the parameters. A guarantee fixes the length of its run, which a
/// sweep cuts off.
Knobs knobs_of(const Scenario& scenario, const RunSpec& run);
/// The start as lists of numbers, where a player's can be one.
Json plain_start(const Scenario& scenario);

}  // namespace saddle
