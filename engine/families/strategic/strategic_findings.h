#pragma once

#include "engine/families/verdict.h"

namespace saddle {

/// The equilibrium of greatest entropy, in a zero-sum game whose players meet in pairs.
struct ZeroSumEquilibrium {
  std::optional<double> value;  ///< The first player's payoff, where there are at most two.
  Vector x;
  double gap;
  bool fully_mixed;
};

/// Probabilities as exact fractions, such as "2/7", and as numbers.
struct ExactShares {
  std::vector<std::string> fractions;
  Vector values;
};
inline void to_json(Json& json, const ExactShares& shares) { json = shares.fractions; }

struct BimatrixEquilibria {
  std::vector<std::array<ExactShares, 2>> equilibria;  ///< The extreme ones.
  std::vector<std::vector<Index>> components;          ///< The connected sets of them, by index.
  bool complete = false;
  std::string exact_value;  ///< Of a zero-sum game with rational payoffs.
};

/// A rest point of the replicator in one population.
struct RestPoint {
  Vector point;
  std::vector<std::string> fractions;
  bool nash;
  Verdict ess;
  Stability stability;
  Spectrum eigenvalues;
};
BOOST_DESCRIBE_STRUCT(RestPoint, (), (point, fractions, nash, ess, stability, eigenvalues))

enum class Extent : std::uint8_t { none, part, all, undecided };
BOOST_DESCRIBE_ENUM(Extent, none, part, all, undecided)

/// A convex set of rest points, and the part of it that is Nash.
struct RestSet {
  std::vector<Vector> corners;
  Extent nash;
  std::vector<Vector> nash_corners;
};
BOOST_DESCRIBE_STRUCT(RestSet, (), (corners, nash, nash_corners))

struct PopulationRests {
  std::vector<RestPoint> rest_points;
  std::vector<RestSet> continua;
  bool complete = false;
};
BOOST_DESCRIBE_STRUCT(PopulationRests, (), (rest_points, continua, complete))

/// Of three players or more.
struct ManyPlayerEquilibria {
  std::vector<Vector> pure;   ///< All of them.
  std::vector<Vector> mixed;  ///< Those that a search found.
  bool cut_off = false;       ///< Whether the search stopped because it had found so many.
};

struct StrategicFindings {
  bool zero_sum = false;
  std::optional<ZeroSumEquilibrium> equilibrium;
  std::optional<BimatrixEquilibria> bimatrix;
  std::optional<PopulationRests> population;
  std::optional<ManyPlayerEquilibria> many_players;
  bool exact =
      true;  ///< False if irrational payoffs were rounded to find equilibria or rest points.

  /// The states of a classical game's listed equilibria. Of a connected set, its extreme points.
  std::vector<Vector> equilibria() const;
};

}  // namespace saddle
