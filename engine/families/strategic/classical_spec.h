#pragma once

#include "engine/families/strategic/strategic_spec.h"

namespace saddle {

inline constexpr Index kMaxStrategies = 100;
inline constexpr Index kMaxCells = 100'000;

/// A game given by tables of payoffs: one for each player, or a square one for a population.
class ClassicalSpec final : public StrategicSpec {
 public:
  ClassicalSpec(const Node& node, const Parameters& parameters, bool population);

  std::vector<std::vector<std::string>> strategies;  ///< Each player's labels.

  std::vector<Coordinate> coordinates() const override;
  void check_run(const RunSpec& run) const override;
  Json default_run() const override;
  Task analyse(Circumstances circumstances, Findings& findings) const override;

 private:
  void read_player(const Node& node, int player, const Parameters& parameters, std::uint64_t seed,
                   Start& start) const override;
  Json off_centre_player(int player, Random& random) const override;
};

/// Probabilities to three decimals that still sum to 1.
Json rounded_shares(const ConstView& shares);

/// Letters, or numbers if there are too many strategies for letters.
std::string usual_strategy_name(Index strategy, Index count);

}  // namespace saddle
