#include "engine/math/regularizer.h"

#include <cmath>

#include "engine/math/gibbs_maps.h"

namespace saddle {

double Regularizer::score(double share) const {
  if (share <= 0) return is_steep() ? kMasked : 1 / (1 - q);
  return is_entropy() ? std::log(share) : std::expm1((q - 1) * std::log(share)) / (q - 1);
}

double Regularizer::share(double score) const {
  const double base = 1 + (q - 1) * score;
  if (base <= 0 || !is_played(score)) return 0;
  // The two usual cases need no logarithm, and are ten times as fast without.
  if (q == kEuclidean) return base;
  if (q == 0.5) return 1 / (base * base);
  return exponential(is_entropy() ? score : std::log1p((q - 1) * score) / (q - 1));
}

double Regularizer::slope(double a, double b) const {
  if (std::abs(a - b) > 1e-6) return (share(a) - share(b)) / (a - b);
  const double middle = (a + b) / 2;
  const double x = share(middle);
  return x > 0 ? x / (1 + (q - 1) * middle) : 0;
}

// Newton's method on the q-logarithm of the sum, which is convex in μ, and linear where the scores
// are equal. So it rises to the root from the top score, and in the Euclidean case is Michelot's
// algorithm.
double Regularizer::maximise(View scores) const {
  const double top = scores.maxCoeff();
  double shift = 0;
  double sum = 0;
  for (int round = 0; round < 100; ++round) {
    double fall = sum = 0;
    for (const double score : scores) {
      const double x = share(score - top - shift);
      sum += x;
      if (x > 0) fall += x / (1 + (q - 1) * (score - top - shift));
    }
    if (!(sum > 1 + 1e-15)) break;
    const double excess = score(sum);
    const double next = shift + excess * sum / ((1 + (q - 1) * excess) * fall);
    if (next == shift) break;
    shift = next;
  }
  for (double& score : scores) score = share(score - top - shift) / sum;
  return top + shift;
}

}  // namespace saddle
