#include "engine/families/smooth/fixed_points.h"

#include <set>

#include "engine/math/decompositions.h"
#include "engine/math/random.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

constexpr std::size_t kMaxFixedPoints = 24;
/// Points with a singular Jacobian usually lie on a continuum, of which a few are enough.
constexpr int kMaxSingular = 3;

/// How far the Jacobian at a computed root may be from that at the true one. A zero of higher order
/// is found only to a few digits, which matters unless the field is linear.
double doubt_in(SmoothGame& game, const Vector& w, const Matrix& jacobian) {
  const Vector nearby = w + 1e-4 * (1 + w.norm()) * Random(0, Purpose::search).normals(w.size());
  return 10 * (jacobian_at(game, nearby) - jacobian).norm() + 1e-12 * jacobian.norm();
}

/// The symmetric matrix [0 J; Jᵀ 0] has the eigenvalues ±σ.
double least_singular_value(const Matrix& jacobian) {
  const Index n = jacobian.rows();
  Matrix both = Matrix::Zero(2 * n, 2 * n);
  both.topRightCorner(n, n) = jacobian;
  both.bottomLeftCorner(n, n) = jacobian.transpose();
  return symmetric_eigenvalues(both)[n];
}

/// Whether a player's loss is locally least in its own variables. Where its Hessian is singular the
/// loss itself is probed, which settles the matter for one variable, or for a loss that is flat.
Verdict is_least(SmoothGame& game, int player, const Vector& w, const Matrix& jacobian,
                 double flatness) {
  const Slice own = game.players()[player];
  const double curvature =
      symmetric_eigenvalues(jacobian.block(own.begin, own.begin, own.size, own.size))[0];
  if (std::abs(curvature) > flatness) return verdict_of(curvature > 0);

  Vector losses(std::ssize(game.players()));
  game.losses(w, losses);
  const double here = losses[player];
  bool flat = true;
  Random random(0, Purpose::search);
  for (Index probe = 0; probe < 4 * own.size + 16; ++probe) {
    const Vector direction = probe < own.size ? Vector(Vector::Unit(own.size, probe))
                                              : Vector(random.normals(own.size).normalized());
    for (const double distance : {1e-3, -1e-3, 1e-2, -1e-2}) {
      Vector moved = w;
      own.of(moved) += distance * direction;
      game.losses(moved, losses);
      const double rise = (losses[player] - here) / (1e-14 * (1 + std::abs(here)));
      if (rise < -1) return Verdict::no;
      flat = flat && rise <= 1;
    }
  }
  return flat || own.size == 1 ? Verdict::yes : Verdict::undecided;
}

Verdict is_local_nash(SmoothGame& game, const Vector& w, const Matrix& jacobian, double flatness) {
  Verdict verdict = Verdict::yes;
  for (int player = 0; player < std::ssize(game.players()) && verdict != Verdict::no; ++player) {
    if (const Verdict least = is_least(game, player, w, jacobian, flatness); least != Verdict::yes)
      verdict = least;
  }
  return verdict;
}

FixedPoint describe_fixed_point(SmoothGame& game, const Vector& w, bool conservative) {
  const Matrix jacobian = jacobian_at(game, w);
  const ComplexVector values = eigenvalues(jacobian);
  const double rounding = 1e-7 * std::max(jacobian.norm(), 1e-4);
  const double doubt = doubt_in(game, w, jacobian);
  const double flatness = doubt < rounding / 10 ? doubt : rounding / 10;
  const bool invertible = values.cwiseAbs().minCoeff() > rounding ||
                          (doubt < rounding && least_singular_value(jacobian) > doubt);
  const double slowest = values[values.size() - 1].real();
  // A Hamiltonian flow conserves ‖ξ‖, so none of its fixed points attracts.
  const Verdict marginal = conservative ? Verdict::no : Verdict::undecided;
  return {.w = w,
          .stable = invertible &&
                    symmetric_eigenvalues((jacobian + jacobian.transpose()) / 2)[0] >= -flatness,
          .attracting = std::abs(slowest) > rounding ? verdict_of(slowest > 0) : marginal,
          .local_nash = is_local_nash(game, w, jacobian, flatness),
          .singular = !invertible,
          .eigenvalues = Spectrum::cleaned(values, 1e-6 * rounding)};
}

/// The mechanics at seeded points, if it is the same at all of them.
Mechanics mechanics_everywhere(SmoothGame& game) {
  std::set<Mechanics> found;
  for (int k = 0; k < (game.size() > 32 ? 2 : 12); ++k) {
    const Matrix jacobian = jacobian_at(game, Random(1, Purpose::search, k).normals(game.size()));
    if (jacobian.allFinite() && !jacobian.isZero(0)) found.insert(mechanics_of(jacobian));
  }
  return found.empty()       ? Mechanics::potential
         : found.size() == 1 ? *found.begin()
                             : Mechanics::mixed;
}

}  // namespace

std::optional<Vector> fixed_point_near(SmoothGame& game, const Vector& guess) {
  const auto field = [&](const Vector& w) {
    Vector xi(w.size());
    game.field(w, xi);
    return xi;
  };
  auto root = find_root({field, [&](const Vector& w) { return jacobian_at(game, w); }}, guess,
                        game.size() > 32 ? 30 : 150);
  if (!root) return root;
  // Zeros of higher order are found only to a few digits, and most of them are at round numbers.
  const Vector round = (*root * 1e4).array().round() / 1e4;
  if (field(round).norm() <= field(*root).norm()) root = round;
  const Matrix jacobian = jacobian_at(game, *root);
  const bool flattened = root->norm() > 1 && jacobian.norm() + field(1.01 * *root).norm() < 1e-20;
  return jacobian.allFinite() && !flattened ? root : std::nullopt;
}

std::optional<Vector> reference_fixed_point(SmoothGame& game, const Vector& start) {
  const auto found = fixed_point_near(game, start);
  return found ? found : fixed_point_near(game, Vector::Zero(start.size()));
}

Mechanics mechanics_of(const Matrix& jacobian) {
  const double rounding = 1e-10 * jacobian.norm();
  if ((jacobian - jacobian.transpose()).norm() <= rounding) return Mechanics::potential;
  return (jacobian + jacobian.transpose()).norm() <= rounding ? Mechanics::hamiltonian
                                                              : Mechanics::mixed;
}

Task find_fixed_points(const SmoothLosses& spec, std::optional<SmoothFindings>& findings) {
  SmoothGame game(spec);
  const Mechanics mechanics = mechanics_everywhere(game);
  std::vector<FixedPoint>& found = findings.emplace(mechanics).fixed_points;
  const Index trials = std::clamp<Index>(20'000 / (game.size() * game.size()), 2, 90);
  int singular = 0;
  for (Index trial = 0; trial < trials && found.size() < kMaxFixedPoints; ++trial) {
    co_yield static_cast<double>(trial) / static_cast<double>(trials);
    const double reach = trial == 0 ? 0 : std::pow(3.0, 3 * trial / trials);
    const auto w =
        fixed_point_near(game, reach * Random(0, Purpose::search, trial).normals(game.size()));
    if (!w || std::ranges::any_of(found, [&](const FixedPoint& known) {
          return (known.w - *w).norm() < 1e-4 * (1 + w->norm());
        }))
      continue;
    FixedPoint point = describe_fixed_point(game, *w, mechanics == Mechanics::hamiltonian);
    if (point.singular && ++singular > kMaxSingular) continue;
    found.push_back(std::move(point));
  }
}

}  // namespace saddle
