#include <numbers>
#include <set>

#include "engine/families/strategic/observables.h"
#include "engine/math/contours.h"
#include "engine/math/decompositions.h"
#include "engine/math/gmres.h"
#include "engine/math/hermitian.h"
#include "engine/math/integrator.h"
#include "engine/math/linear_solver.h"
#include "engine/math/space.h"
#include "engine/math/sparse.h"
#include "tests/support.h"

namespace saddle {
namespace {

TEST(Random, ManyStreamsAtOnceDrawWhatEachDoesAlone) {
  std::vector<Random> streams;
  streams.reserve(5000);
  while (streams.size() < 5000) streams.emplace_back(1, Purpose::noise, 0, streams.size());
  Matrix drawn(3, std::ssize(streams));
  Random::first_normals(streams, {drawn.data(), 3, drawn.cols(), {3, 1}});
  for (Index k = 0; Random& stream : streams) ASSERT_EQ(drawn.col(k++), stream.normals(3));
}

TEST(Random, DependsOnEveryPartOfItsKey) {
  EXPECT_EQ(Random(1, Purpose::noise, 2, 3).bits(), Random(1, Purpose::noise, 2, 3).bits());
  const std::set<std::uint64_t> firsts{
      Random(1, Purpose::noise, 2, 3).bits(), Random(2, Purpose::noise, 2, 3).bits(),
      Random(1, Purpose::batch, 2, 3).bits(), Random(1, Purpose::noise, 3, 3).bits(),
      Random(1, Purpose::noise, 2, 2).bits(), Random(1, Purpose::noise, 3, 2).bits()};
  EXPECT_EQ(firsts.size(), 6);
}

TEST(Random, NormalsHaveTheNormalDistribution) {
  constexpr int count = 400'000;
  const Vector draws = Random(5, Purpose::noise).normals(count);
  for (const double x : {-3.8, -2.0, -0.7, 0.0, 0.3, 1.0, 3.0, 3.8}) {
    const double expected = std::erfc(-x / std::numbers::sqrt2) / 2;
    const auto below = static_cast<double>(
        std::count_if(draws.data(), draws.data() + count, [=](double draw) { return draw < x; }));
    EXPECT_NEAR(below / count, expected, 4.5 * std::sqrt(expected * (1 - expected) / count)) << x;
  }
}

TEST(Hermitian, CoordinatesPreserveTheTraceProduct) {
  Random random(1, Purpose::search);
  const ComplexMatrix a = random_hermitian(5, random);
  const ComplexMatrix b = random_hermitian(5, random);
  EXPECT_NEAR(coordinates_of(a).dot(coordinates_of(b)), a.cwiseProduct(b.transpose()).sum().real(),
              1e-14);
  EXPECT_LT((matrix_of(coordinates_of(a)) - a).norm(), 1e-15);
}

TEST(Hermitian, PlusIPointsAlongY) {
  const ComplexMatrix state{{0.5, Complex(0, -0.5)}, {Complex(0, 0.5), 0.5}};
  EXPECT_LT((bloch_vector(coordinates_of(state), 2) - Eigen::Vector3d(0, 1, 0)).norm(), 1e-15);
  EXPECT_LT((matrix_of(qubit_state({0, 1, 0})) - state).norm(), 1e-15);
}

TEST(Hermitian, TheFirstQubitIsMostSignificant) {
  const Eigen::Vector3d first(0.1, 0.2, 0.3);
  const Eigen::Vector3d second(-0.5, 0.4, 0);
  const Vector product =
      coordinates_of(kronecker(matrix_of(qubit_state(first)), matrix_of(qubit_state(second))));
  EXPECT_LT(
      (bloch_vector(product, 4, 0) - first).norm() + (bloch_vector(product, 4, 1) - second).norm(),
      1e-15);
}

TEST(Gibbs, AgreesWithTheExponentialSeries) {
  Random random(2, Purpose::search);
  for (const Index n : {2, 3, 5, 9}) {
    const ComplexMatrix scores = 2 * random_hermitian(n, random);
    ComplexMatrix term = ComplexMatrix::Identity(n, n);
    ComplexMatrix sum = term;
    for (int k = 1; k < 40; ++k) sum += term = term.lazyProduct(scores).eval() / k;
    const auto space = Space::density_matrices(n);
    Vector x(n * n);
    const Vector w = coordinates_of(scores);
    space->mirror(w.data(), x.data());
    EXPECT_LT((matrix_of(x) - sum / sum.trace()).norm(), 1e-14) << n;
    EXPECT_NEAR(space->conjugate(), std::log(sum.trace().real()), 1e-14);
  }
}

TEST(Gibbs, StaysAStateUnderHugeScores) {
  for (const auto& space :
       {Space::simplex(4), Space::density_matrices(2), Space::density_matrices(3)}) {
    Vector x(space->size());
    const Vector w = 1e9 * Random(3, Purpose::search).normals(space->size());
    space->mirror(w.data(), x.data());
    EXPECT_NEAR(x.head(space->dimension()).sum(), 1, 1e-14);
    EXPECT_NEAR(space->top(x), 1, 1e-14);
  }
}

TEST(Decompositions, LanczosFindsTheEndsOfTheSpectrum) {
  Random random(4, Purpose::search);
  const ComplexMatrix matrix = random_hermitian(12, random);
  const HermitianSolver solver(matrix);
  EXPECT_NEAR(spectral_range(matrix).low, solver.values()[0], 1e-12);
  EXPECT_NEAR(spectral_range(matrix).high, solver.values()[11], 1e-12);
  EXPECT_EQ(spectral_range(ComplexMatrix::Zero(4, 4)).width(), 0);
}

// A reflection of a known diagonal, with more rows than the iteration takes steps.
TEST(Decompositions, LanczosFindsThemInALargeMatrixToo) {
  Random random(4, Purpose::search);
  const Index n = 128;
  const Vector values = random.normals(n);
  const Vector axis = random.normals(n).normalized();
  const Vector scaled = values.cwiseProduct(axis);
  const Matrix matrix = Matrix::NullaryExpr(n, n, [&, mean = axis.dot(scaled)](Index i, Index j) {
    return (i == j ? values[i] : 0) - 2 * (axis[i] * scaled[j] + scaled[i] * axis[j]) +
           4 * mean * axis[i] * axis[j];
  });
  const Interval range = spectral_range(matrix.cast<Complex>());
  EXPECT_NEAR(range.low, values.minCoeff(), 1e-9);
  EXPECT_NEAR(range.high, values.maxCoeff(), 1e-9);
}

TEST(LinearSolver, SolvesSystemsThatNeedPivotingAtEverySize) {
  Random random(8, Purpose::search);
  for (const Index n : {1, 2, 17, 71}) {
    Matrix matrix = random.normals(n * n).reshaped(n, n);
    if (n > 1) matrix.diagonal().setZero();
    const Vector expected = random.normals(n);
    EXPECT_LT((LinearSolver(matrix).solve(matrix * expected) - expected).norm(), 1e-10) << n;
  }
  const Matrix left = random.normals(35 * 131).reshaped(35, 131);
  const Matrix right = random.normals(131 * 3).reshaped(131, 3);
  EXPECT_LT((product(left, right) - left.lazyProduct(right)).norm(), 1e-11);
}

TEST(Gmres, SolvesAGeneralSystem) {
  Random random(5, Purpose::search);
  const Matrix matrix = random.normals(49).reshaped(7, 7);
  const Vector expected = random.normals(7);
  Vector x(7);
  Gmres().solve([&](const ConstView& v, View out) { out = matrix * v; }, matrix * expected, x);
  EXPECT_LT((x - expected).norm(), 1e-10);
}

void rotate(const ConstView& z, View rate) { rate = Eigen::Vector2d(z[1], -z[0]); }

/// The errors of z, and of the integral of the square of its first coordinate.
Eigen::Array2d errors_at_ten(Integrator& integrator) {
  while (integrator.time() < 10) EXPECT_TRUE(integrator.step());
  Vector z;
  Vector integral;
  integrator.sample(10, z, integral);
  return {(z - Eigen::Vector2d(std::cos(10), -std::sin(10))).norm(),
          std::abs(integral[0] - 5 - std::sin(20) / 4)};
}

const Integrator::Integrand kSquare{1, [](const ConstView& z, View out) { out[0] = z[0] * z[0]; }};

TEST(Integrators, SplittingIsOfFourthOrder) {
  const auto kick = [](int side, double h, View z) { z[side] += side == 0 ? h * z[1] : -h * z[0]; };
  const auto errors = [&](double h) {
    return errors_at_ten(*Integrator::splitting(rotate, kick, Eigen::Vector2d(1, 0), h, kSquare));
  };
  for (const double ratio : (errors(0.25) / errors(0.125)).eval())
    EXPECT_NEAR(std::log2(ratio), 4, 0.2);
  EXPECT_LT(errors(0.03)[1], 1e-7) << "between two steps";
}

TEST(Integrators, AdaptiveIsOfEighthOrder) {
  const auto error = [](double h) {
    const auto integrator = Integrator::adaptive(rotate, Eigen::Vector2d(1, 0), h, 1, {});
    integrator->step();
    Vector z;
    Vector none;
    integrator->sample(h, z, none);
    return (z - Eigen::Vector2d(std::cos(h), -std::sin(h))).norm();
  };
  EXPECT_NEAR(std::log2(error(0.6) / error(0.3)), 9, 0.2);
}

TEST(Integrators, AdaptiveMeetsItsToleranceAndNoticesBlowUp) {
  const auto circle = Integrator::adaptive(rotate, Eigen::Vector2d(1, 0), 0.01, 1e-11, kSquare);
  EXPECT_LT(errors_at_ten(*circle).maxCoeff(), 1e-9);
  const auto square = Integrator::adaptive(
      [](const ConstView& z, View rate) { rate = z.cwiseAbs2(); }, Vector::Ones(1), 0.01, 1e-7, {});
  while (square->step()) ASSERT_LT(square->time(), 1.001);
  EXPECT_NEAR(square->time(), 1, 1e-5);
}

struct DenseProducts {
  static void multiply(const auto&... arguments) { saddle::multiply(arguments...); }
  static void add_outer(const auto&... arguments) { saddle::add_outer(arguments...); }
};

void expect_products_like_eigens(auto&& products) {
  Random random(6, Purpose::search);
  for (const auto& [outputs, inputs, samples] :
       {std::array<Index, 3>{1, 2, 1}, {7, 5, 21}, {50, 27, 9}, {8, 9, 50}}) {
    const Eigen::MatrixXf weights =
        random.normals(outputs * inputs).reshaped(outputs, inputs).template cast<float>();
    const Eigen::MatrixXf x = random.normals(inputs * samples)
                                  .reshaped(inputs, samples)
                                  .template cast<float>()
                                  .cwiseMax(0);
    Batch<float> in(inputs, samples);
    Batch<float> out(outputs, samples);
    for (Index i = 0; i < inputs; ++i) in.row(i).head(samples) = x.row(i);
    products.multiply(Strided<float>{weights.data(), 1, outputs}, outputs, in,
                      [&](Index row, Index column, auto lanes) {
                        Simd<float>::store(out.at(row, column), lanes);
                      });
    const Eigen::MatrixXf y = weights.lazyProduct(x);
    for (Index i = 0; i < outputs; ++i)
      EXPECT_LT((out.row(i).head(samples).matrix().transpose() - y.row(i)).norm(), 1e-4);

    Eigen::MatrixXf outer = Eigen::MatrixXf::Zero(outputs, inputs);
    products.add_outer(in, out, outer.data());
    EXPECT_LT((outer - y.lazyProduct(x.transpose())).norm(), 1e-3);
  }
}

TEST(Dense, AgreesWithEigenAtAwkwardSizes) { expect_products_like_eigens(DenseProducts()); }
TEST(Sparse, AgreesWithEigenAtAwkwardSizes) {
  expect_products_like_eigens(SparseProducts<float>());
}

TEST(Contours, ACircleIsOneClosedLine) {
  const Eigen::Vector2d centre(10.2, 9.7);
  const Matrix distances = Matrix::NullaryExpr(21, 21, [&](Index i, Index j) {
    return (Eigen::Vector2i(i, j).cast<double>() - centre).norm();
  });
  const auto lines = level_lines(distances, 6);
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0].front(), lines[0].back());
  for (const auto& point : lines[0]) EXPECT_NEAR((point - centre).norm(), 6, 0.05);
  EXPECT_EQ(level_lines(distances, 12).size(), 4);
}

}  // namespace
}  // namespace saddle
