#pragma once

#include "engine/families/smooth/smooth_game.h"

namespace saddle {

/// A zero of ξ near a guess. A place where ξ has only faded, as far along a sigmoid, is none.
std::optional<Vector> zero_near(SmoothGame& game, const Vector& guess);
/// The same for many guesses. Most lead to a zero that is known, which is quick to check.
class KnownZeros {
 public:
  static constexpr std::size_t kMost = 8;

  struct Zero {
    Vector w;
    Vector losses;
    Matrix inverse;  ///< Of the Jacobian there.
  };

  /// It starts with those zeros of a `similar` game that this one has too.
  explicit KnownZeros(SmoothGame game, const KnownZeros* similar = nullptr);

  SmoothGame& game() { return game_; }
  /// Null if there is none. It lasts until the next call.
  const Zero* near(const Vector& guess);

 private:
  const Zero& add(const Vector& w);
  bool leads_to(const Zero& zero, const Vector& guess);

  SmoothGame game_;
  std::vector<Zero> known_;
  Vector at_;
  Vector xi_;
};

/// Whether J is the same everywhere.
bool is_linear(SmoothGame& game);
/// ξ, but where a step along −ξ would pass a bound, the distance from that. Its zeros are the fixed
/// points, those on the bounds among them.
Vector field_of(Game<double>& game, const Vector& w);

/// A zero on a bound is found only to within rounding of it, and this puts it there.
Vector onto_bounds(const Bounds& bounds, Vector w);

/// The variables that no bound holds at a point.
class FreeVariables {
 public:
  FreeVariables(Game<double>& game, const Vector& w);

  bool all() const { return std::ssize(free_) == size_; }
  /// Their rows and columns of a matrix.
  Matrix within(const Matrix& matrix) const {
    return all() ? matrix : Matrix(matrix(free_, free_));
  }
  /// The matrix with every other row and column replaced by that of a multiple of the identity.
  Matrix alone_in(const Matrix& matrix, double diagonal) const;
  /// Sets the other entries to 0.
  void keep(View entries) const;

 private:
  Index size_;
  std::vector<Index> free_;
};

double least_singular_value(const Matrix& matrix);

}  // namespace saddle
