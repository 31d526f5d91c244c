#include "engine/families/gan/gan.h"

#include <fmt/format.h>

#include "engine/families/gan/coverage.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/rules/unrolled.h"
#include "tests/support.h"

namespace saddle {
namespace {

Vector losses_at(Gan<double>& gan, const Vector& w) {
  Vector losses(2);
  gan.losses(w, losses);
  return losses;
}

GanModel small_gan(const std::string& loss, const std::string& activation) {
  return scenario_of(fmt::format(R"("game": {{"kind": "gan", "latent": 3, "batch": 7, "loss": "{0}",
      "generator": {{"layers": 2, "width": 5, "activation": "{1}"}}, "discriminator": {{"layers": 3, "width": 6, "activation": "{1}"}}}})",
                                 loss, activation))
      .game()
      .as<GanSpec>();
}

class GanDerivatives : public testing::TestWithParam<std::tuple<const char*, const char*>> {
 protected:
  GanDerivatives() { gan.draw(1, 0); }

  GanModel spec = small_gan(std::get<0>(GetParam()), std::get<1>(GetParam()));
  Gan<double> gan{spec};
  Random random{7, Purpose::search};
  Vector w = spec.initial_weights() + 0.3 * random.normals(gan.size());
  Slice phi = gan.players()[0];
  Slice theta = gan.players()[1];
};

TEST_P(GanDerivatives, GradientsAgreeWithTheLosses) {
  const Vector v = random.normals(w.size());
  const Vector slopes =
      difference_along([&](const Vector& at) { return losses_at(gan, at); }, w, v);
  const Vector xi = field_at(gan, w);
  for (const int player : {0, 1}) {
    const Slice own = gan.players()[player];
    Vector gradient = field_at(gan, w);
    gan.loss_gradient(player, gradient);
    EXPECT_NEAR(gradient.dot(v), slopes[player], 1e-7);
    EXPECT_LT((own.of(gradient) - own.of(xi)).norm(), 1e-14);
    gan.player_field(player, w, gradient);
    EXPECT_EQ(own.of(gradient), own.of(xi));
  }
}

TEST_P(GanDerivatives, ProductsAgreeWithDifferences) { expect_right_products(gan, w, random); }

TEST_P(GanDerivatives, UnrollingDifferentiatesThroughTheDiscriminatorsSteps) {
  constexpr double eta = 0.05;
  const auto unrolled_loss = [&](Vector at) {
    for (int k = 0; k < 3; ++k) phi.of(at) -= eta * phi.of(field_at(gan, at)).eval();
    return losses_at(gan, at);
  };
  Vector v = random.normals(w.size());
  phi.of(v).setZero();
  const double expected = difference_along(unrolled_loss, w, v)[1];

  Matrix memory(w.size(), 0);
  Vector next(w.size());
  Unrolled<double>({.depth = 3}, w.size())
      .step({gan, Optimizer<double>(), memory, 1, eta, 1, w}, w, next);
  const Vector direction = (w - next) / eta;
  EXPECT_NEAR(direction.dot(v), expected, 1e-7);
  const Vector xi = field_at(gan, w);
  EXPECT_LT((phi.of(direction) - phi.of(xi)).norm(), 1e-12);
}

TEST_P(GanDerivatives, UnrollingHoldsTheOptimisersMemoryFixed) {
  constexpr double eta = 0.02;
  std::vector<Eigen::ArrayXd> squares{Eigen::ArrayXd::Constant(phi.size, 0.01)};
  // The first call fills in RMSProp's memory at each step, and later ones find it there.
  const auto unrolled_loss = [&](Vector at) {
    for (std::size_t k = 1; k <= 3; ++k) {
      const Eigen::ArrayXd g = phi.of(field_at(gan, at));
      if (squares.size() == k)
        squares.push_back(Eigen::ArrayXd(0.9 * squares.back() + 0.1 * g * g));
      phi.of(at).array() -= eta * g / (squares[k] + 1e-10).sqrt();
    }
    return losses_at(gan, at);
  };
  unrolled_loss(w);
  Vector v = random.normals(w.size());
  phi.of(v).setZero();
  const double expected = difference_along(unrolled_loss, w, v)[1];

  Matrix memory = Matrix::Constant(w.size(), 1, 0.01);
  Vector next(w.size());
  Unrolled<double>({.depth = 3}, w.size())
      .step({gan, Optimizer<double>({Descent::rmsprop}), memory, 1, eta, 1, w}, w, next);
  const Vector direction = (w - next).array() / eta * (memory.array() + 1e-10).sqrt();
  EXPECT_NEAR(direction.dot(v), expected, 1e-7);
}

TEST(GanDerivativesOfWideLayers, AgreeWithDifferences) {
  GanModel spec = small_gan("minimax", "relu");
  spec.generator.width = spec.discriminator.width = 97;
  spec.discriminator.layers = 2;
  spec.batch = 3;
  Gan<double> gan(spec);
  gan.draw(1, 0);
  Random random(7, Purpose::search);
  const Vector w = spec.initial_weights();
  expect_right_products(gan, w, random);
  const Vector v = random.normals(w.size());
  const Vector slopes =
      difference_along([&](const Vector& at) { return losses_at(gan, at); }, w, v);
  Vector gradient = field_at(gan, w);
  gan.loss_gradient(1, gradient);
  EXPECT_NEAR(gradient.dot(v), slopes[1], 1e-6);
}

TEST_P(GanDerivatives, SinglePrecisionFollowsDouble) {
  Gan<float> single(spec);
  single.draw(1, 0);
  VectorOf<float> xi(w.size());
  VectorOf<float> turn(w.size());
  single.field(w.cast<float>(), xi);
  single.antisymmetric_transpose_times(xi, turn);
  Vector expected(w.size());
  gan.antisymmetric_transpose_times(field_at(gan, w), expected);
  EXPECT_LT((turn.cast<double>() - expected).norm(), 1e-4 * expected.norm());
}

INSTANTIATE_TEST_SUITE_P(EachLossAndActivation, GanDerivatives,
                         testing::Combine(testing::Values("non-saturating", "minimax",
                                                          "least-squares"),
                                          testing::Values("relu", "tanh")));

TEST(Coverage, CountsCentresWithOnePerCentOfGoodSamples) {
  Eigen::Matrix2Xf samples = Eigen::Matrix2Xf::Zero(2, 200);
  samples.leftCols(50).colwise() = Eigen::Vector2f(1.5F, 0.6F);
  samples.middleCols(50, 2).colwise() = Eigen::Vector2f(-0.5F, -0.5F);
  samples.col(52) << -1.5F, 1.5F;
  samples.middleCols(53, 20).colwise() = Eigen::Vector2f(0.5F, 0.66F);
  const Coverage found = coverage(small_gan("minimax", "relu").data, samples);
  EXPECT_EQ(found.modes, 2);
  EXPECT_EQ(found.quality, 53.0 / 200);
}

}  // namespace
}  // namespace saddle
