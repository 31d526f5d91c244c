#include <fmt/format.h>

#include "engine/families/smooth/smooth_game.h"
#include "engine/formula/pauli.h"
#include "engine/formula/typesetting.h"
#include "engine/math/hermitian.h"
#include "tests/support.h"

namespace saddle {
namespace {

const Parameters kNames{{"a", 3}, {"θ", 2}, {"x_1", 5}};

double value_of(const std::string& text, const Parameters& names = kNames) {
  return Formula(text, Vocabulary::of(names)).value(names);
}

PauliSum sum_of(const std::string& text, int qubits) {
  const Parameters names{{"a", 1}};
  return pauli_sum(Formula(text, pauli_vocabulary(names)), names, qubits);
}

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

TEST(Formula, ReadsAsPeopleWrite) {
  for (const auto& [text, value] : std::vector<std::pair<std::string, double>>{
           {"2aθ^2", 24},
           {"a(θ - 1)(a + 1)", 12},
           {"2e-1 a", 0.2 * 3},
           {"a²θ⁻¹", 4.5},
           {"½a + ¾", 2.25},
           {"|θ - a||a|", 3},
           {"2|θ - |a - 9||", 8},
           {"max(1, a, θ) - min(a, θ)", 1},
           {"relu(-a) + sign(-θ)", -1},
           {"aexp(0)", 3},
           {"ln(e) + ae^0", 4},
           {"√4 a", 6},
           {R"($\frac{a^{2}}{\theta} \cdot \left(1 + \sqrt{9}\right)$)", 18},
           {"theta", 2},
           {R"(x_{1} + x₁ + x1)", 15},
           {R"(\max\{a, 4\} \cos(\pi) + cos(π))", -5}})
    EXPECT_DOUBLE_EQ(value_of(text), value) << text;
}

TEST(Formula, ADefinedNameComesBeforeANewMeaning) {
  EXPECT_EQ(value_of("e + max(2) + π + ab",
                     {{"e", 1}, {"max", 5}, {"π", 100}, {"a", 2}, {"b", 2}, {"ab", 1000}}),
            1111);
  EXPECT_TRUE(
      mentions(refusal_of([] { value_of("abc", {{"a", 1}, {"ab", 1}, {"bc", 1}, {"c", 1}}); }),
               "a*bc or ab*c"));
}

TEST(Formula, ARenamedFactorStaysAFactor) {
  const auto fresh = [](const std::string& name) { return name == "a" ? "e1" : name; };
  EXPECT_EQ(renamed("2aθ + a²", Vocabulary::of(kNames), fresh), "2 e1 θ + e1²");
}

TEST(Formula, IsTypesetAsItWasRead) {
  std::vector<std::string> lines;
  add_equation(lines, "f", Formula("-aθ^2/(1 - x1) - (a - 1)(2*3)", Vocabulary::of(kNames)));
  EXPECT_EQ(lines.at(0), R"(f = \frac{{-}a\,\theta ^{2}}{1 - x_{1}} - (a - 1)\cdot 2\cdot 3)");
  add_equation(lines, "f", Formula("2(a/3)/(1 + 1/a)", Vocabulary::of(kNames)));
  EXPECT_EQ(lines.at(1), R"(f = 2\cdot \frac{a}{3} / \left(1 + \frac{1}{a}\right))");
}

TEST(Formula, PointsAtTheMistake) {
  for (const auto& [text, offset, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"1 + qux", 4, "\"qux\" is not defined"},
           {"1 000", 2, "* is missing"},
           {"2½", 1, "* is missing"},
           {"1/2a", 3, "above the line or below"},
           {"1/aθ", 3, "above the line or below"},
           {"2^aθ", 3, "in the exponent or after"},
           {"[a)", 2, "] closes"},
           {"|a", 0, "never closed"},
           {"max(a)", 0, "takes two"},
           {"\\frac12", 0, "needs braces"},
           {"\\int a", 0, "means nothing here"},
           {"a = 2", 2, "only what follows"},
           {"(1 + (2)", 0, "never closed"},
           {"1 +", 3, "ends"},
           {"0,5", 1, "decimals take a point"},
           {"erf(2)", 0, "no function"},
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
    EXPECT_TRUE(mentions(refusal_of([&] { return value_of(text + "1"); }), "nested"));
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
  EXPECT_LT((pauli_matrix(sum_of("(2*XYZ + YYY*a)/2 - 1", 3), 3) - expected).norm(), 1e-15);
}

TEST(Pauli, ReadsWhatPapersAndProgramsPrint) {
  for (const char* text : {"0.5 XZ - aZI", "0.5X⊗Z - Z \\otimes I", "(0.5+0j)*XZ + (-1-1e-17j)*ZI"})
    EXPECT_EQ(sum_of(text, 2), (PauliSum{{"XZ", 0.5}, {"ZI", -1}})) << text;
  EXPECT_TRUE(mentions(refusal_of([] { sum_of("(1+2j)*XZ", 2); }), "must be real"));
}

TEST(Pauli, RefusesWhatIsNotLinear) {
  for (const char* text : {"XX*YY", "1/ZZ", "sin(XX)", "XX^2"}) {
    EXPECT_TRUE(mentions(refusal_of([&] { return sum_of(text, 2); }), "can only be added"));
  }
}

/// Every function is given an argument within its domain, and away from its kink.
std::string random_formula(Random& random, int depth) {
  if (depth == 0)
    return random.below(4) == 0 ? fmt::format("{:.2f}", random.uniform(0.2, 2))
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
                                       "({0} - {0}*3)",
                                       "tan(sin({0}))",
                                       "atan({0})",
                                       "sinh(cos({0}))",
                                       "cosh(sin({0}))",
                                       "max(sin({0}), cos({1}) + 3)",
                                       "min(sin({0}), cos({1}) + 3)",
                                       "relu(2 + sin({0}))"};
  const std::string a = random_formula(random, depth - 1);
  const std::string b = random_formula(random, depth - 1);
  return fmt::vformat(patterns[random.below(patterns.size())], fmt::make_format_args(a, b));
}

TEST(Tape, DerivativesOfRandomFormulasAgreeWithDifferences) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed, Purpose::search);
    const std::array texts{random_formula(random, 4), random_formula(random, 3)};
    SCOPED_TRACE(texts[0] + " ; " + texts[1]);
    const SmoothLosses spec{{{{"x", "y"}, Formula(texts[0], Vocabulary::open())},
                             {{"z"}, Formula(texts[1], Vocabulary::open())}}};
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
