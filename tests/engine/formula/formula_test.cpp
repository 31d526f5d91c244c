#include <format>

#include "engine/families/smooth/smooth_game.h"
#include "engine/formula/pauli.h"
#include "engine/math/hermitian.h"
#include "tests/support.h"

namespace saddle {
namespace {

double value_of(const std::string& text) { return Formula(text).value({{"a", 3}, {"θ", 2}}); }

TEST(Formula, KeepsTheUsualPrecedence) {
  EXPECT_EQ(value_of("-a^2"), -9);
  EXPECT_EQ(value_of("2^3^2"), 512);
  EXPECT_EQ(value_of("2^-1 + 1/4/2"), 0.625);
  EXPECT_EQ(value_of("1 - 2 - 3*(4 - a)"), -4);
  EXPECT_EQ(value_of(" .5e1 + 1. "), 6);
  EXPECT_NEAR(value_of("cos(pi) + softplus(800) + sigmoid(0) + abs(-2) + sqrt(4)"), 803.5, 1e-12);
}

TEST(Formula, ReadsWhatIsPastedFromPapersAndPython) {
  EXPECT_EQ(value_of("−a × θ + a**2\u00a0· 2"), 12);
}

TEST(Formula, PointsAtTheMistake) {
  for (const auto& [text, offset, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"1 + qux", 4, "\"qux\" is not defined"},
           {"2a", 1, "* is missing"},
           {"(1 + (2)", 0, "never closed"},
           {"1 +", 3, "ends"},
           {"0,5", 1, "decimals take a point"},
           {"a(2)", 0, "no function"},
           {"sin 2", 0, "needs brackets"},
           {"1 ≠ 2", 2, "\"≠\""}}) {
    try {
      value_of(text);
      ADD_FAILURE() << text;
    } catch (const Refusal& refusal) {
      EXPECT_EQ(refusal.offset, offset) << text;
      EXPECT_TRUE(mentions(refusal.cause, cause));
    }
  }
}

TEST(Formula, LimitsNestingButNotLongSums) {
  for (const char* deep : {"(", "-", "2^", "sin("}) {
    std::string text;
    for (int i = 0; i < 5000; ++i) text += deep;
    EXPECT_TRUE(mentions(refusal_of([&] { return Formula(text + "1"); }), "nested"));
  }
  std::string sum = "0";
  for (int i = 0; i < 5000; ++i) sum += "+1";
  EXPECT_EQ(value_of(sum), 5000);
}

TEST(Pauli, WordsAreKroneckerProducts) {
  const ComplexMatrix x{{0, 1}, {1, 0}};
  const ComplexMatrix y{{0, Complex(0, -1)}, {Complex(0, 1), 0}};
  const ComplexMatrix z{{1, 0}, {0, -1}};
  const ComplexMatrix expected = kronecker(kronecker(x, y), z) +
                                 0.5 * kronecker(kronecker(y, y), y) -
                                 ComplexMatrix::Identity(8, 8);
  EXPECT_LT((pauli_matrix(pauli_sum(Formula("(2*XYZ + YYY*a)/2 - 1"), {{"a", 1}}, 3), 3) - expected)
                .norm(),
            1e-15);
}

TEST(Pauli, RefusesWhatIsNotLinear) {
  for (const char* text : {"XX*YY", "1/ZZ", "sin(XX)", "XX^2"}) {
    EXPECT_TRUE(
        mentions(refusal_of([&] { return pauli_sum(Formula(text), {}, 2); }), "can only be added"));
  }
}

/// Every function is given an argument within its domain, and away from its kink.
std::string random_formula(Random& random, int depth) {
  if (depth == 0)
    return random.below(4) == 0 ? std::format("{:.2f}", random.uniform(0.2, 2))
                                : std::string(1, "xyz"[random.below(3)]);
  static constexpr std::array patterns{"({0} + {1})",
                                       "({0} - {1})",
                                       "{0}*{1}",
                                       "{0}/(2 + sin({1}))",
                                       "(-{0})",
                                       "sin({0})*{1}",
                                       "cos({0})",
                                       "exp(tanh({0}))",
                                       "log(1 + ({0})^2)",
                                       "sqrt(1 + ({0})^2)",
                                       "sigmoid({0})",
                                       "softplus({0})",
                                       "abs(sin({0}) - 2)",
                                       "tanh({0})^3",
                                       "(2 + cos({0}))^tanh({1})",
                                       "(2 + sin({0}))^-1.5",
                                       "({0} - {0}*3)"};
  const std::string a = random_formula(random, depth - 1);
  const std::string b = random_formula(random, depth - 1);
  return std::vformat(patterns[random.below(patterns.size())], std::make_format_args(a, b));
}

TEST(Tape, DerivativesOfRandomFormulasAgreeWithDifferences) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed, Purpose::search);
    const std::array texts{random_formula(random, 4), random_formula(random, 3)};
    SCOPED_TRACE(texts[0] + " ; " + texts[1]);
    const SmoothLosses spec{{{{"x", "y"}, Formula(texts[0])}, {{"z"}, Formula(texts[1])}}};
    SmoothGame game(spec);
    const Vector w = random.normals(3).array().tanh();
    const auto losses = [&](const Vector& at) {
      const Parameters names{{"x", at[0]}, {"y", at[1]}, {"z", at[2]}};
      return Vector(
          Eigen::Vector2d(spec.players[0].loss.value(names), spec.players[1].loss.value(names)));
    };
    const Vector xi = field_at(game, w);
    Vector gradient(3);
    game.loss_gradient(1, gradient);
    for (Index i = 0; i < 3; ++i) {
      const Vector slopes = difference_along(losses, w, Vector::Unit(3, i));
      EXPECT_NEAR(xi[i], slopes[i / 2], 1e-6 * (1 + slopes.norm()));
      EXPECT_NEAR(gradient[i], slopes[1], 1e-6 * (1 + slopes.norm()));
    }
    expect_right_products(game, w, random);
  }
}

}  // namespace
}  // namespace saddle
