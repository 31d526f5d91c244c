#include "engine/families/smooth/fixed_points.h"

#include <ranges>
#include <set>

#include "engine/families/smooth/labels.h"
#include "engine/families/smooth/settling.h"
#include "engine/families/smooth/zeros.h"
#include "engine/math/random.h"

namespace saddle {
namespace {

constexpr std::size_t kMaxFixedPoints = 24;
/// Points with a singular Jacobian usually lie on a continuum, of which a few are enough.
constexpr Index kMaxSingular = 3;

/// The mechanics at seeded points round the origin and the start, if it is the same at all of them.
Mechanics mechanics_everywhere(SmoothGame& game, const Vector& start) {
  std::set<Mechanics> found;
  for (int k = 0; k < (game.size() > 32 ? 2 : 16); ++k) {
    Vector w = Random(1, Purpose::search, k).normals(game.size());
    if (k % 2 == 1) w = start + w / k;
    const Matrix jacobian = jacobian_at(game, w);
    if (field_of(game, w).allFinite() && jacobian.allFinite() && !jacobian.isZero(0))
      found.insert(mechanics_of(jacobian));
  }
  return found.empty()       ? Mechanics::potential
         : found.size() == 1 ? *found.begin()
                             : Mechanics::mixed;
}

class FixedPointSearch {
 public:
  FixedPointSearch(const SmoothLosses& losses, SmoothGame& game, SmoothFindings& findings)
      : game_(game), findings_(findings) {
    if (game.has_kinks()) soft_.emplace(losses, true);
  }

  /// Adds the point near a guess. Of a continuum, only the first few that are not `reached` count.
  void seek(const Vector& guess, bool reached) {
    std::optional<Vector> w = zero_near(game_, guess);
    std::optional<FixedPoint> point;
    if (soft_ && (!w || is_on_kink(*w))) point = across_kinks(w, guess);
    if (!w || is_known(*w)) return;
    if (!point)
      point = describe_fixed_point(game_, *w, findings_.mechanics == Mechanics::hamiltonian);
    if (reached || !point->singular || wants_singular(*w))
      findings_.fixed_points.push_back(std::move(*point));
  }

 private:
  bool is_known(const Vector& w) const {
    return std::ranges::any_of(findings_.fixed_points, [&](const FixedPoint& known) {
      return (known.w - w).norm() < 1e-4 * (1 + w.norm());
    });
  }

  /// Near a singular zero ξ is lost in rounding over some distance, so a near neighbour is the same
  /// one.
  bool wants_singular(const Vector& w) const {
    auto known = findings_.fixed_points | std::views::filter(&FixedPoint::singular);
    return std::ranges::distance(known) < kMaxSingular &&
           std::ranges::none_of(
               known,
               [&](const FixedPoint& other) {
                 return (other.w - w).norm() < 0.02 * (1 + w.norm());
               });
  }

  /// Rounding the kinks off over a tiny width changes J only on one of them.
  bool is_on_kink(const Vector& w) {
    soft_->soften(1e-7);
    const Matrix sharper = jacobian_at(*soft_, w);
    soft_->soften(1e-6);
    const Matrix softer = jacobian_at(*soft_, w);
    const Matrix exact = jacobian_at(game_, w);
    return (sharper - exact).norm() > 2 * (softer - exact).norm() + 1e-9 * exact.norm();
  }

  /// Follows a zero of the game with its kinks rounded off, as they sharpen. It sets w to where
  /// that ends, and if that is on a kink, gives the labels that it had on the way.
  std::optional<FixedPoint> across_kinks(std::optional<Vector>& w, const Vector& guess) {
    std::optional<FixedPoint> point;
    int decade = w ? 4 : 0;
    for (w = w.value_or(guess); w && decade <= 9; ++decade) {
      soft_->soften(std::pow(10.0, -decade));
      w = zero_near(*soft_, *w);
      if (w && decade == 4) point = describe_fixed_point(*soft_, *w, false);
    }
    if (!w) return std::nullopt;
    if (!is_on_kink(*w)) {
      w = zero_near(game_, *w);
      return std::nullopt;
    }
    point->w = *w = (*w * 1e7).array().round() / 1e7;
    point->kinked = true;
    point->eigenvalues = {};
    return point;
  }

  SmoothGame& game_;
  std::optional<SmoothGame> soft_;
  SmoothFindings& findings_;
};

}  // namespace

Task find_fixed_points(const SmoothSpec& spec, Circumstances circumstances,
                       std::optional<SmoothFindings>& findings) {
  SmoothGame game(spec.losses);
  const Vector& start = circumstances.conditions.start;
  FixedPointSearch search(spec.losses, game, findings.emplace(mechanics_everywhere(game, start)));
  findings->reach.setZero(game.size());
  const bool linear = is_linear(game);
  findings->still = linear && field_of(game, start).isZero(0) && jacobian_at(game, start).isZero(0);
  const Index trials = std::clamp<Index>(20'000 / (game.size() * game.size()), 2, linear ? 8 : 90);
  const Index near_start = linear ? 0 : 1 + trials / 3;
  for (Index trial = 0; trial < trials + near_start && !findings->cut_off; ++trial) {
    co_yield static_cast<double>(trial) / static_cast<double>(trials + near_start);
    const Vector offset = Random(0, Purpose::search, trial).normals(game.size());
    if (trial < trials)
      search.seek((trial == 0 ? 0 : std::pow(3.0, 3 * trial / trials)) * offset, false);
    else search.seek(start + 0.1 * static_cast<double>(trial - trials) * offset, false);
    findings->cut_off = findings->fixed_points.size() == kMaxFixedPoints;
  }
  if (linear && !std::ranges::contains(findings->fixed_points, true, &FixedPoint::singular))
    co_return;
  for (const RunSpec& run : circumstances.runs) {
    const Destination end = destination_of(spec, run, circumstances.conditions);
    if (end.x.size() > 0) search.seek(end.x, end.reached);
    if (end.reach.size() > 0) findings->reach = findings->reach.cwiseMax(end.reach);
    co_yield 1;
  }
}

}  // namespace saddle
