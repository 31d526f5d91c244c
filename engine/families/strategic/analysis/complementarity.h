#pragma once

#include "engine/base/task.h"
#include "engine/math/linear_solver.h"
#include "engine/model/strategic_game.h"

namespace saddle {

/// A pairwise zero-sum game as a complementarity problem. The gains, centred and scaled, are
/// Bx + c with B antisymmetric. An equilibrium has x ⪰ 0, slack s = Ev − Bx − c ⪰ 0 and x·s = 0,
/// where column i of E is player i's identity.
class Complementarity {
 public:
  explicit Complementarity(StrategicGame& game);

  Index size() const { return offset_.size(); }
  Index players() const { return identities_.cols(); }
  const Matrix& identities() const { return identities_; }
  Vector identity() const { return identities_.rowwise().sum(); }
  /// [−B, E], which takes a change in (x, v) to the change in s.
  const Matrix& slack_map() const { return slack_map_; }
  Vector gains(const Vector& x) const { return offset_ - slack_map_.leftCols(size()) * x; }
  double gap(const Vector& x) const { return game_.gap(x, gains(x)); }
  Vector uniform() const { return game_.uniform(); }

  // The operations of a Space, on all players at once.
  double top(const Vector& x) const;
  Vector apply(const Space::Function& f, const Vector& x) const;
  Vector sandwich(const Vector& a, const Vector& v, const Vector& b) const;
  Matrix sandwich_matrix(const Vector& a, const Vector& b) const;
  Matrix derivative_matrix(const Space::Slope& slope, const Vector& x) const;
  /// How far x ≻ 0 can move along a direction before it reaches the boundary.
  double room(const Vector& x, const Vector& direction) const;

 private:
  Vector joined(const auto& part) const;
  Matrix block_diagonal(const auto& map_of) const;

  StrategicGame& game_;
  Matrix identities_;
  Matrix slack_map_;
  Vector offset_;
};

struct Iterate {
  Vector x;
  Vector slack;
};

/// Follows the central path, which ends in the middle of the set of equilibria.
Task follow_central_path(const Complementarity& problem, Iterate& best);
/// At the path's end the eigenvectors are good to only the square root of the gap. This makes them
/// as good as the gap.
void sharpen(const Complementarity& problem, Iterate& point);

/// From the middle of that set, and the projector on its support, to its point of greatest entropy.
Task maximise_entropy(const Complementarity& problem, const Vector& support, Iterate& point);

}  // namespace saddle
