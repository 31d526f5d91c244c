
#include "engine/model/strategic_game.h"

#include "engine/families/strategic/observables.h"
#include "engine/math/hermitian.h"
#include "engine/rules/noise.h"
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
    const auto sampled = with_noise(game, {NoiseForm::plays, 10'000});
    sampled->follow(noise_path(1));
    sampled->draw(1, 0);
    const double error = (field_at(*sampled, w) - field_at(game, w)).norm();
    EXPECT_LT(error, 0.04);
    EXPECT_GT(error, 1e-6);
  }
}

}  // namespace
}  // namespace saddle
