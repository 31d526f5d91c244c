#pragma once

#include <boost/polymorphic_cast.hpp>

#include "engine/base/task.h"
#include "engine/families/dynamics.h"
#include "engine/families/kind.h"
#include "engine/formula/cells.h"
#include "engine/math/random.h"

namespace saddle {

struct Findings;

struct Start {
  Vector x;  ///< Everybody's strategies or variables. Empty in a sampled game.
  bool moved_inside =
      false;  ///< It lay where no run can be: outside the bounds, or where it has no logarithm.
  bool seeded = false;
};

/// A number that says where a run is, as a column of its series.
struct Coordinate {
  std::string column;
  std::string name;  ///< As a reader sees it.
  int player = 0;
  Interval range{kAbsent, kAbsent};  ///< NaN where it has no bounds.
  std::string symbol;                ///< What a formula calls it.
};

/// A scenario's parameters: their values, and the cells that they were written as.
struct WrittenParameters {
  Parameters values;
  Json cells = Json::object();
};

/// What an analysis may know of a scenario, beside its game.
struct Circumstances {
  const WrittenParameters& parameters;
  const std::vector<RunSpec>& runs;
  const Conditions& conditions;
};

/// A scenario's `game`, checked. Each family of games derives its own, and says in it how its
/// states are written, how a rule is joined to it, and how it is analysed.
class GameSpec {
 public:
  virtual ~GameSpec() = default;

  Kind kind{};
  Capabilities can;
  bool seeded = false;               ///< Whether the seed changes it.
  bool blank = false;                ///< It waits for its data, so no run takes a step.
  Json json;                         ///< With its defaults filled in.
  std::vector<std::string> players;  ///< Their names.
  std::vector<Slice> slices;         ///< Their parts of w.

  Index size() const { return slices.back().end(); }
  int count() const { return static_cast<int>(slices.size()); }
  RunContext context(const Parameters& parameters) const { return {can, slices, parameters}; }
  /// The dimension of the set of states.
  Index freedom() const { return size() - (can.scores ? count() : 0); }
  /// The spec as its family's own type, for code that serves that family alone.
  template <class Spec>
  const Spec& as() const {
    return *boost::polymorphic_downcast<const Spec*>(this);
  }

  /// A start is written as a list with an entry for each player.
  virtual Start read_start(const Node& node, const Parameters& parameters,
                           std::uint64_t seed) const;
  Json state_json(const ConstView& x) const;
  /// Where a scenario starts if it does not say.
  virtual Vector centre() const { return Vector::Ones(size()); }
  /// A seeded start away from the centre, where something will move, written to three digits.
  Json off_centre_start(std::uint64_t seed) const;
  virtual double distance(const ConstView& a, const ConstView& b) const { return (a - b).norm(); }

  /// What a run's series and trail say of where it is.
  virtual std::vector<Coordinate> coordinates() const { return {}; }
  /// The coordinate that a bifurcation diagram plots, and its value at a state.
  virtual Coordinate leading_coordinate() const { return coordinates().front(); }
  virtual double leading_value(const ConstView& x) const { return x[0]; }

  /// The width of the payoffs. Time runs this much faster than with payoffs in [0, 1].
  virtual double width() const { return 1; }
  /// Throws a Refusal if a run that suits its kind does not suit its payoffs.
  virtual void check_run(const RunSpec& /*run*/) const {}
  /// What a scenario runs if it does not say.
  virtual Json default_run() const;
  /// The game and the conditions must outlive the result.
  virtual std::unique_ptr<Dynamics> dynamics(const RunSpec& run,
                                             const Conditions& conditions) const = 0;

  /// The first part of the analysis, which is all that a run needs.
  virtual Task find_reference(Findings& findings) const;
  /// All that can be said of the game itself. The findings grow as the work goes on.
  virtual Task analyse(Circumstances circumstances, Findings& findings) const;

 protected:
  /// Reads one player's entry of a start into its part of `start`.
  virtual void read_player(const Node& node, int player, const Parameters& parameters,
                           std::uint64_t seed, Start& start) const;
  virtual Json player_json(const ConstView& x) const { return to_list(x); }
  virtual Json off_centre_player(int player, Random& random) const;
};

}  // namespace saddle
