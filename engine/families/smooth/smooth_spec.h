#pragma once

#include "engine/families/findings.h"
#include "engine/families/game_spec.h"
#include "engine/families/smooth/smooth_game.h"

namespace saddle {

inline constexpr Index kMaxSmoothPlayers = 16;
inline constexpr Index kMaxVariables = 256;

/// A differentiable game, typed as a loss for each player.
class SmoothSpec final : public GameSpec {
 public:
  SmoothSpec(const Node& node, const Parameters& parameters);

  SmoothLosses losses;
  std::vector<std::string> loss_texts;  ///< As they were typed.
  std::vector<std::string> variables;   ///< Everybody's, in the order of w.

  /// A start outside the bounds is moved onto them.
  Start read_start(const Node& node, const Parameters& parameters,
                   std::uint64_t seed) const override;
  std::vector<Coordinate> coordinates() const override;
  std::unique_ptr<Dynamics> dynamics(const RunSpec& run,
                                     const Conditions& conditions) const override;
  Task analyse(Circumstances circumstances, Findings& findings) const override;
};

}  // namespace saddle
