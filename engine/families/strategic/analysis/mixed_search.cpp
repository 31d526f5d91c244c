#include "engine/families/strategic/analysis/mixed_search.h"

#include "engine/math/roots.h"
#include "engine/model/strategic_game.h"

namespace saddle {
namespace {

constexpr std::size_t kMaxMixed = 40;

/// Nash's conditions as equations in the shares x and the players' values v. With s = v − gains,
/// the Fischer–Burmeister function x + s − √(x² + s²) is 0 just where x ≥ 0, s ≥ 0 and xs = 0.
class NashEquations {
 public:
  explicit NashEquations(StrategicGame& game)
      : game_(game), size_(game.size()), members_(Matrix::Zero(size_, game.count())) {
    for (int i = 0; i < game.count(); ++i) game.slice(i).of(members_.col(i)).setOnes();
  }

  Vector guess(const Vector& x) {
    Vector z(size_ + game_.count());
    z << x, members_.transpose() * x.cwiseProduct(gains(x));
    return z;
  }

  Vector residual(const Vector& z) {
    const Eigen::ArrayXd x = z.head(size_);
    const Eigen::ArrayXd s = slack(z);
    Vector out(z.size());
    out << x + s - (x * x + s * s).sqrt(), (members_.transpose() * x.matrix()).array() - 1;
    return out;
  }

  Matrix jacobian(const Vector& z) {
    const Eigen::ArrayXd x = z.head(size_);
    const Eigen::ArrayXd s = slack(z);
    const Eigen::ArrayXd length = (x * x + s * s).sqrt().max(1e-300);
    const Vector in_slack = 1 - s / length;
    Matrix out = Matrix::Zero(z.size(), z.size());
    out.topLeftCorner(size_, size_) =
        in_slack.asDiagonal() * game_.payoffs().derivative(x) / -width();
    out.diagonal().head(size_).array() += 1 - x / length;
    out.topRightCorner(size_, game_.count()) = in_slack.asDiagonal() * members_;
    out.bottomLeftCorner(game_.count(), size_) = members_.transpose();
    return out;
  }

 private:
  double width() const { return game_.payoffs().tensors().width(); }

  Vector gains(const Vector& x) {
    Vector u(size_);
    game_.payoffs().gains(x, u);
    return u / width();
  }

  Vector slack(const Vector& z) { return members_ * z.tail(game_.count()) - gains(z.head(size_)); }

  StrategicGame& game_;
  Index size_;
  Matrix members_;  // 1 where a strategy is a player's
};

std::vector<Vector> pure_states(const GameSpec& spec, const ExactGame& game) {
  std::vector<Vector> states;
  for (const Index cell : game.pure_equilibria()) {
    Vector& x = states.emplace_back(Vector::Zero(spec.size()));
    const PayoffTable::Profile profile = game.table.profile(cell);
    for (int i = 0; i < spec.count(); ++i) x[spec.slices[i].begin + profile[i]] = 1;
  }
  return states;
}

}  // namespace

Task search_equilibria(const ClassicalSpec& spec, const ExactGame& exact,
                       StrategicFindings& findings) {
  std::vector<Vector>& found = findings.many_players.emplace(pure_states(spec, exact)).mixed;
  // Payoffs from 0 up keep a large constant from swamping the equations.
  std::vector<Vector> tables = spec.tensors()->tensors;
  for (Vector& table : tables) table.array() -= table.minCoeff();
  const double cost = static_cast<double>(tables[0].size() + 100) *
                      static_cast<double>(spec.size() * spec.count() * spec.count());
  StrategicGame game(
      std::make_shared<PayoffTensors>(classical_tensors(spec.dimensions, std::move(tables))),
      false);
  NashEquations nash(game);
  const Equations equations{[&](const Vector& z) { return nash.residual(z); },
                            [&](const Vector& z) { return nash.jacobian(z); }};

  const int trials = static_cast<int>(std::clamp(3e7 / cost, 2.0, 600.0));
  for (int trial = 0; trial < trials && found.size() < kMaxMixed; ++trial) {
    co_yield static_cast<double>(trial) / trials;
    // Starts range from the centre to near the faces.
    const Vector start = game.play((trial == 0 ? 0 : 1 + trial % 3) *
                                   Random(0, Purpose::search, trial).normals(game.size()));
    const auto root = find_root(equations, nash.guess(start), 40);
    if (!root) continue;
    const Vector x = root->head(game.size()).unaryExpr([](double share) {
      return share < 1e-9 ? 0 : share > 1 - 1e-9 ? 1 : share;
    });
    const bool pure = x.squaredNorm() == game.count();
    if (pure || game.gap(x) > 1e-10 * game.payoffs().tensors().width()) continue;
    if (std::ranges::any_of(found, [&](const Vector& known) { return (known - x).norm() < 1e-4; }))
      continue;
    found.push_back(x);
  }
  findings.many_players->cut_off = found.size() == kMaxMixed;
}

}  // namespace saddle
