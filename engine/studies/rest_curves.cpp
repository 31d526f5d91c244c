#include "engine/studies/rest_curves.h"

#include "engine/families/strategic/explored_rests.h"
#include "engine/math/roots.h"
#include "engine/rules/run_settings.h"

namespace saddle {
namespace {

/// By pseudo-arclength continuation in y = (traceless scores, log T), from the rest points that are
/// found at a few values of T.
class RestCurvesJob final : public TaskJob<RestCurves> {
 public:
  RestCurvesJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario),
        run_(explored(scenario, request.run)),
        axis_(request.axis),
        range_{std::log(std::max(axis_.range.low, axis_.log ? 0 : axis_.range.high / 500)),
               std::log(axis_.range.high)} {}

 private:
  struct Point {
    Vector y;
    Rest rest;

    double log_t() const { return y[y.size() - 1]; }
  };

  static RunSpec explored(const Scenario& scenario, Json run) {
    run[kExplorationId] = 1;
    return scenario.run_from(run).without_chance();
  }

  Task run() override {
    constexpr int levels = 9;
    if (!(range_.width() > 0)) co_return;
    Findings findings;
    if (scenario_.game().can.shares) {
      for (Task work = scenario_.analyse(findings); work.resume();) co_yield 0;
    }
    const std::vector<Vector> guesses =
        findings.strategic ? findings.strategic->equilibria() : std::vector<Vector>();
    directions_ = traceless_directions(at(0).game());
    for (int level = 0; level < levels; ++level) {
      const double log_t = range_.high - (level + 0.37) / levels * range_.width();
      std::vector<Vector> scores;
      for (Task work = find_explored_rests(at(log_t), guesses, scores); work.resume();)
        co_yield 1.0 * level / levels;
      for (const Vector& w : scores) {
        const Point seed = point_at(
            (Vector(directions_.cols() + 1) << directions_.transpose() * w, log_t).finished());
        if (is_known(seed)) continue;
        for (const double way : {1, -1}) {
          for (Task work = follow(seed, way); work.resume();) co_yield 1.0 * level / levels;
        }
      }
    }
  }

  StrategicDynamics& at(double log_t) {
    if (!dynamics_ || run_.scoring.exploration != std::exp(log_t)) {
      run_.scoring.exploration = std::exp(log_t);
      dynamics_ = scenario_.dynamics<StrategicDynamics>(run_);
    }
    return *dynamics_;
  }

  Vector scores_of(const Vector& y) const { return directions_ * y.head(directions_.cols()); }
  Point point_at(const Vector& y) { return {y, explored_rest(at(y[y.size() - 1]), scores_of(y))}; }

  /// The rest point on the plane through a guess, across a heading.
  std::optional<Vector> corrected(const Vector& guess, const Vector& heading) {
    const auto residual = [&](const Vector& y) -> Vector {
      StrategicDynamics& dynamics =
          at(std::clamp(y[y.size() - 1], range_.low - 5, range_.high + 5));
      return (Vector(y.size()) << explored_residual(dynamics, directions_, y.head(y.size() - 1)),
              heading.dot(y - guess))
          .finished();
    };
    return find_root(
        {residual, [&](const Vector& y) { return differenced(residual, y, 1e-6); }, 1e-11}, guess,
        30);
  }

  /// How far apart two points are in the picture, as a share of it.
  double apart(const Point& a, const Point& b) const {
    const double across = axis_.log
                              ? (a.log_t() - b.log_t()) / range_.width()
                              : (std::exp(a.log_t()) - std::exp(b.log_t())) / axis_.range.width();
    return std::abs(across) + (a.rest.x - b.rest.x).lpNorm<Eigen::Infinity>();
  }

  Task follow(Point seed, double way) {
    std::vector<Point>& curve = curves_.emplace_back(1, seed);
    Vector heading = way * Vector::Unit(seed.y.size(), seed.y.size() - 1);
    for (double h = 1e-3; h > 1e-9 && curve.size() < 1500;) {
      const Point& last = curve.back();
      if (last.log_t() < range_.low || last.log_t() > range_.high) break;
      const Vector guess = last.y + h * heading;
      const auto y = corrected(guess, heading);
      // A long correction may have reached another curve. Only at a corner is there no shorter one.
      const bool near = y && (curve.size() == 1 || h < 1e-4 || (*y - guess).norm() < 0.2 * h);
      const Point next = near ? point_at(*y) : last;
      const double moved = apart(last, next);
      co_yield 0;
      h *= !near || moved > 0.02 ? 0.5 : moved < 0.01 ? 1.5 : 1;
      if (!near || moved > 0.02) continue;
      heading = (next.y - last.y).normalized();
      curve.push_back(next);
    }
    add_arcs(curve);
  }

  bool is_known(const Point& seed) const {
    for (const std::vector<Point>& curve : curves_) {
      for (std::size_t k = 1; k < curve.size(); ++k) {
        if ((curve[k - 1].log_t() - seed.log_t()) * (curve[k].log_t() - seed.log_t()) <= 0 &&
            apart(curve[k], seed) < 0.025)
          return true;
      }
    }
    return false;
  }

  void add_arcs(const std::vector<Point>& curve) {
    const auto placed = [&](std::size_t k) {
      return Eigen::Vector2f(std::exp(curve[k].log_t()),
                             scenario_.game().leading_value(curve[k].rest.x));
    };
    const auto rises = [&](std::size_t k) { return curve[k].log_t() > curve[k - 1].log_t(); };
    for (std::size_t k = 1; k < curve.size();) {
      const bool rising = rises(k);
      RestCurves::Arc& arc =
          report_.arcs.emplace_back(curve[k].rest.stability, Curve{placed(k - 1)});
      for (; k < curve.size() && rises(k) == rising && curve[k].rest.stability == arc.stability;
           ++k)
        arc.points.push_back(placed(k));
      if (!rising) std::ranges::reverse(arc.points);
    }
  }

  const Scenario& scenario_;
  RunSpec run_;
  SweepAxis axis_;
  Interval range_;  // of log T
  std::unique_ptr<StrategicDynamics> dynamics_;
  Matrix directions_;
  std::vector<std::vector<Point>> curves_;
};

}  // namespace

std::unique_ptr<AnyJob> RestCurves::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<RestCurvesJob>(scenario, request);
}

}  // namespace saddle
