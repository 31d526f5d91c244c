#include "engine/families/gan/gan.h"

#include <fmt/format.h>

#include "engine/families/gan/coverage.h"
#include "engine/families/gan/data_scale.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/rules/penalty_reader.h"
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

TEST_P(GanDerivatives, APenaltysGradientAgreesWithTheLoss) {
  const Vector bare = losses_at(gan, w);
  const Vector bare_xi = field_at(gan, w);
  for (const PenaltyKind kind : {PenaltyKind::r1, PenaltyKind::gradient}) {
    gan.pursue({.penalty = Penalty{kind, 0.7}});
    gan.draw(1, 0);
    EXPECT_GT(losses_at(gan, w)[0], bare[0] + 1e-4);
    EXPECT_EQ(losses_at(gan, w)[1], bare[1]);
    Vector v = random.normals(w.size());
    theta.of(v).setZero();
    const double slope =
        difference_along([&](const Vector& at) { return losses_at(gan, at); }, w, v)[0];
    const Vector xi = field_at(gan, w);
    EXPECT_NEAR(xi.dot(v), slope, 1e-7);
    EXPECT_EQ(theta.of(xi), theta.of(bare_xi));
    Vector own(w.size());
    gan.player_field(0, w, own);
    EXPECT_EQ(phi.of(own), phi.of(xi));
  }
}

// Exactly where it holds, SGA is allowed.
TEST_P(GanDerivatives, APenaltyLeavesAUnchangedWhereItIsSaidTo) {
  for (const PenaltyKind kind : {PenaltyKind::r1, PenaltyKind::gradient}) {
    gan.pursue({.penalty = Penalty{kind, 0.7}});
    gan.draw(1, 0);
    const Vector u = random.normals(w.size());
    const Vector v = random.normals(w.size());
    const auto along = [&](const Vector& way) {
      return difference_along([&](const Vector& at) { return field_at(gan, at); }, w, way);
    };
    const double expected = (u.dot(along(v)) - v.dot(along(u))) / 2;
    Vector turn = field_at(gan, w);
    gan.antisymmetric_transpose_times(u, turn);
    EXPECT_EQ(std::abs(turn.dot(v) - expected) < 1e-6,
              spares_rotation(kind, {.piecewise_linear = !spec.discriminator.tanh}));
  }
}

// With one hidden unit that is always on, D(x) = 3·(4x₁ + 3x₂ + 100), whose slope is 15.
TEST(GanPenalties, HaveTheirStatedValues) {
  GanModel spec = small_gan("wasserstein", "relu");
  spec.discriminator = {2, 1, 1, 1};
  Gan<double> gan(spec);
  Vector w = spec.initial_weights();
  w.head(5) << 4, 3, 100, 3, 0;
  const auto loss_with = [&](std::optional<Penalty> penalty) {
    gan.pursue({.penalty = penalty});
    gan.draw(1, 0);
    return losses_at(gan, w)[0];
  };
  EXPECT_NEAR(loss_with(Penalty{PenaltyKind::r1, 0.1}) - loss_with({}), 0.05 * 225, 1e-9);
  EXPECT_NEAR(loss_with(Penalty{PenaltyKind::gradient, 0.1}) - loss_with({}), 0.1 * 196, 1e-9);
}

TEST(GanPenalties, AreRefusedByNameWhereTheyNeedThirdDerivatives) {
  const auto refusal = [](const char* rule, const char* kind, const char* activation) {
    return refusal_of([&] {
      scenario_of(fmt::format(R"("game": {{"kind": "gan", "discriminator": {{"activation": "{}"}}}},
          "runs": [{{{}, "penalty": {{"kind": "{}"}}}}])",
                              activation, rule, kind));
    });
  };
  EXPECT_TRUE(mentions(refusal(R"("rule": "consensus")", "r1", "relu"),
                       R"(runs[0].penalty: "consensus" with the penalty "r1" would need third)"));
  EXPECT_TRUE(mentions(refusal(R"("rule": "unrolled")", "gradient", "relu"), "\"unrolled\""));
  EXPECT_TRUE(mentions(refusal(R"("rule": "sga", "align": true)", "r1", "relu"), "third"));
  EXPECT_TRUE(mentions(refusal(R"("rule": "sga")", "gradient", "tanh"), "third"));
  EXPECT_TRUE(mentions(
      refusal(R"("rule": "sga", "players": [{}, {"rule": "consensus"}])", "r1", "relu"), "third"));
  EXPECT_EQ(refusal(R"("rule": "sga")", "gradient", "relu"), "");
  EXPECT_EQ(refusal(R"("rule": "extragradient")", "gradient", "tanh"), "");
}

TEST(DataScale, GivesUnlikeQuantitiesAUnitEach) {
  const auto unit_of = [](const Eigen::Matrix2Xd& points) { return scale_to_fit(points).unit; };
  EXPECT_EQ(unit_of(Eigen::Matrix2Xd{{20, 80}, {1e4, 1e5}}), Eigen::Vector2d(20, 3e4));
  EXPECT_EQ(unit_of(Eigen::Matrix2Xd{{0, 60}, {0, 40}}), Eigen::Vector2d(20, 20));
  EXPECT_EQ(unit_of(Eigen::Matrix2Xd{{30, 30}, {1e4, 1e5}}), Eigen::Vector2d(10, 3e4));
  EXPECT_EQ(unit_of(Eigen::Matrix2Xd{{-1, 1}, {0, 0.05}}), Eigen::Vector2d(1, 1));
  EXPECT_NEAR(unit_of(Eigen::Matrix2Xd{{0, 1}, {0, 0.003}}).y(), 0.001, 1e-15);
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
                                                          "least-squares", "wasserstein"),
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
