#pragma once

#include "engine/base/types.h"

namespace saddle {

/// Tsallis's regulariser θ(x) = (x − x^q)/(q(1 − q)), for 0 < q ≤ 2. At q = 1 it is x log x, and at
/// q = 2 it is the Euclidean x²/2, less a term whose sum over a strategy is constant.
struct Regularizer {
  static constexpr double kEuclidean = 2;

  double q = 1;

  bool is_entropy() const { return q == 1; }
  /// Whether θ′(0) = −∞, so that no finite score gives a share of 0.
  bool is_steep() const { return q <= 1; }

  double penalty(double share) const { return share > 0 ? share * score(share) / q : 0; }
  /// θ′(x), less a constant: the q-logarithm (x^(q−1) − 1)/(q − 1).
  double score(double share) const;
  /// Its inverse, the q-exponential. It is 0 below the score of 0.
  double share(double score) const;
  /// (share(a) − share(b))/(a − b), or the derivative where those meet.
  double slope(double a, double b) const;
  /// Replaces scores w by the shares that maximise ⟨w, x⟩ − Σθ(xᵢ), which are share(wᵢ − μ).
  /// Returns μ.
  double maximise(View scores) const;
};

}  // namespace saddle
