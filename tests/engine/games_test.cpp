#include <format>

#include "engine/analysis/coverage.h"
#include "engine/games/observables.h"
#include "engine/math/hermitian.h"
#include "engine/rules/unrolled.h"
#include "tests/support.h"

namespace saddle {
namespace {

std::shared_ptr<const PayoffTensors> random_table(const std::vector<Index>& counts,
                                                  Random& random) {
  Index cells = counts.size() == 1 ? counts[0] : 1;
  for (const Index count : counts) cells *= count;
  std::vector<Vector> tables(counts.size());
  for (Vector& table : tables) table = random.normals(cells);
  return std::make_shared<PayoffTensors>(classical_tensors(counts, tables));
}

TEST(StrategicGames, ProductsAgreeWithDifferences) {
  Random random(1, Purpose::search);
  for (const auto& counts : std::vector<std::vector<Index>>{{4}, {3, 2}, {2, 3, 2}, {2, 1, 3, 2}}) {
    StrategicGame scores(random_table(counts, random), false);
    PolicyGame policies(random_table(counts, random));
    expect_right_products(scores, random.normals(scores.size()), random);
    expect_right_products(policies, random.normals(scores.size()), random);
  }
  for (const auto& dimensions : std::vector<std::vector<Index>>{{2, 2}, {3, 2}}) {
    const ComplexMatrix observable = random_hermitian(dimensions[0] * dimensions[1], random);
    StrategicGame game(std::make_shared<PayoffTensors>(quantum_tensors(dimensions, {observable})),
                       true);
    expect_right_products(game, random.normals(game.size()), random);
    expect_right_products(game, Vector::Zero(game.size()), random);
  }
}

TEST(StrategicGames, QuantumPayoffIsTheTraceOverTheProductState) {
  Random random(2, Purpose::search);
  const std::vector observables{random_hermitian(12, random), random_hermitian(12, random),
                                random_hermitian(12, random)};
  const std::array states{random_state(2, random), random_state(3, random),
                          random_state(2, random)};
  StrategicGame game(std::make_shared<PayoffTensors>(quantum_tensors({2, 3, 2}, observables)),
                     true);
  Vector x(game.size());
  for (int i = 0; i < 3; ++i) game.slice(i).of(x) = coordinates_of(states[i]);
  const ComplexMatrix joint = kronecker(kronecker(states[0], states[1]), states[2]);
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(game.payoff(i, x, game.gains(game.scores(x))),
                observables[i].cwiseProduct(joint.transpose()).sum().real(), 1e-13);
  }
}

TEST(StrategicGames, PolicyLossGradientAgreesWithDifferences) {
  Random random(3, Purpose::search);
  PolicyGame game(random_table({2, 3, 2}, random));
  const Vector w = random.normals(7);
  const Vector v = random.normals(7);
  const auto loss = [&](const Vector& at) {
    return Vector::Constant(1, -game.payoff(1, game.play(at), game.gains(at))).eval();
  };
  const double expected = difference_along(loss, w, v)[0];
  Vector gradient = field_at(game, w);
  game.loss_gradient(1, gradient);
  EXPECT_NEAR(gradient.dot(v), expected, 1e-8);
}

TEST(StrategicGames, SampledPlaysEstimateThePolicyGradient) {
  Random random(4, Purpose::search);
  for (const auto& counts : std::vector<std::vector<Index>>{{3}, {3, 2}}) {
    PolicyGame game(random_table(counts, random));
    const Vector w = random.normals(game.size());
    const auto sampled = with_noise(game, {{"noise", {{"plays", 10'000}}}}, 1);
    sampled->draw(1, 0);
    const double error = (field_at(*sampled, w) - field_at(game, w)).norm();
    EXPECT_LT(error, 0.04);
    EXPECT_GT(error, 1e-6);
  }
}

GanSpec small_gan(const std::string& loss, const std::string& activation) {
  return scenario_of(std::format(R"("game": {{"kind": "gan", "latent": 3, "batch": 7, "loss": "{0}",
      "generator": {{"layers": 2, "width": 5, "activation": "{1}"}}, "discriminator": {{"layers": 3, "width": 6, "activation": "{1}"}}}})",
                                 loss, activation))
      .game()
      .gan();
}

class GanDerivatives : public testing::TestWithParam<std::tuple<const char*, const char*>> {
 protected:
  GanDerivatives() { gan.draw(1, 0); }

  GanSpec spec = small_gan(std::get<0>(GetParam()), std::get<1>(GetParam()));
  Gan<double> gan{spec};
  Random random{7, Purpose::search};
  Vector w = spec.initial_weights() + 0.3 * random.normals(gan.size());
  Slice phi = gan.players()[0];
  Slice theta = gan.players()[1];
};

TEST_P(GanDerivatives, GradientsAgreeWithTheLosses) {
  const Vector v = random.normals(w.size());
  const Vector slopes =
      difference_along([&](const Vector& at) { return Vector(gan.losses(at)); }, w, v);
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
    return Vector(gan.losses(at));
  };
  Vector v = random.normals(w.size());
  phi.of(v).setZero();
  const double expected = difference_along(unrolled_loss, w, v)[1];

  Matrix memory(w.size(), 0);
  Vector next(w.size());
  Unrolled<double>({{"depth", 3}}, w.size())
      .step({gan, Optimizer<double>(Json::object()), memory, 1, eta}, w, next);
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
    return Vector(gan.losses(at));
  };
  unrolled_loss(w);
  Vector v = random.normals(w.size());
  phi.of(v).setZero();
  const double expected = difference_along(unrolled_loss, w, v)[1];

  Matrix memory = Matrix::Constant(w.size(), 1, 0.01);
  Vector next(w.size());
  Unrolled<double>({{"depth", 3}}, w.size())
      .step({gan, Optimizer<double>({{"optimizer", "rmsprop"}}), memory, 1, eta}, w, next);
  const Vector direction = (w - next).array() / eta * (memory.array() + 1e-10).sqrt();
  EXPECT_NEAR(direction.dot(v), expected, 1e-7);
}

TEST(GanDerivativesOfWideLayers, AgreeWithDifferences) {
  GanSpec spec = small_gan("minimax", "relu");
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
      difference_along([&](const Vector& at) { return Vector(gan.losses(at)); }, w, v);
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
