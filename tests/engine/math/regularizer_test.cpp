#include "engine/math/regularised_space.h"
#include "tests/support.h"

namespace saddle {
namespace {

constexpr std::array kIndices{0.05, 0.5, 0.9, 1.0001, 1.4, 2.0};

Vector mirrored(Space& space, const Vector& w) {
  Vector x(w.size());
  space.mirror(w.data(), x.data());
  return x;
}

TEST(Regularizer, EuclideanProjectsOntoTheSimplex) {
  const auto space = regularised(Space::simplex(4), {2});
  EXPECT_LT(
      (mirrored(*space, Eigen::Vector4d(1.2, 0.9, -3, 0.3)) - Eigen::Vector4d(0.65, 0.35, 0, 0))
          .norm(),
      1e-15);
  const Vector on_face = Eigen::Vector4d(0.7, 0, 0.3, 0);
  EXPECT_LT((mirrored(*space, space->scores(on_face)) - on_face).norm(), 1e-15);
}

// At the maximum, wᵢ − θ′(xᵢ) is the same wherever xᵢ > 0, and no larger elsewhere.
TEST(Regularizer, TheMirrorMapMeetsTheConditionsOfTheMaximum) {
  Random random(1, Purpose::search);
  for (const double q : kIndices) {
    for (const double size : {1e-3, 1.0, 30.0}) {
      const Vector w = size * random.normals(7);
      const Vector x = mirrored(*regularised(Space::simplex(7), {q}), w);
      const Vector slack = w.array() - (1 - q * x.array().pow(q - 1)) / (q * (1 - q));
      EXPECT_NEAR(x.sum(), 1, 1e-14);
      EXPECT_NEAR((x.array() > 0).select(slack, kInfinity).minCoeff(), slack.maxCoeff(), 1e-9) << q;
    }
  }
}

TEST(Regularizer, TheConjugateHasTheMapForItsGradientInEverySpace) {
  Random random(2, Purpose::search);
  for (const double q : kIndices) {
    for (const Index n : {0, 2, 3}) {
      const auto space = regularised(n == 0 ? Space::simplex(4) : Space::density_matrices(n), {q});
      const Vector w = random.normals(space->size());
      const Vector v = random.normals(space->size());
      const Vector slopes = difference_along(
          [&](const Vector& at) {
            Vector both(at.size() + 1);
            space->mirror(at.data(), both.data());
            both[at.size()] = space->conjugate();
            return both;
          },
          w, v);
      Vector x(w.size());
      Vector rate(w.size());
      space->mirror(w.data(), x.data());
      space->mirror_derivative(v.data(), rate.data());
      EXPECT_LT((rate - slopes.head(w.size())).norm(), 1e-7) << q << " " << n;
      EXPECT_NEAR(x.dot(v), slopes[w.size()], 1e-7) << q << " " << n;
    }
  }
}

}  // namespace
}  // namespace saddle
