#include "engine/studies/region.h"

namespace saddle {

Region::Region(const Scenario& scenario, const Window& window) : origin_(scenario.start()) {
  if (!scenario.game().can.shares) {
    for (const auto& [variable, range] : window)
      axes_.push_back({variable, range.low, range.width(), -1});
    return;
  }
  origin_.setZero();
  for (const Slice own : scenario.game().slices) {
    origin_[own.begin] = 1;
    for (Index i = own.begin + 1; i < own.end(); ++i) axes_.push_back({i, 0, 1, own.begin});
  }
}

double Region::player_sum(const Point& q, Index k) const {
  if (axes_[k].remainder < 0) return q[k];
  double sum = 0;
  for (Index j = 0; j < dimension(); ++j)
    sum += axes_[j].remainder == axes_[k].remainder ? q[j] : 0;
  return sum;
}

bool Region::contains(const Point& q) const {
  for (Index k = 0; k < dimension(); ++k) {
    if (!(q[k] >= 0 && player_sum(q, k) <= 1)) return false;
  }
  return true;
}

Region::Point Region::sample(Random& random) const {
  for (Point q = Point::Zero();;) {
    for (Index k = 0; k < dimension(); ++k) q[k] = random.uniform();
    if (contains(q)) return q;
  }
}

Region::Point Region::pulled_inside(Point q, double margin) const {
  q.head(dimension()) = q.head(dimension()).cwiseMax(margin);
  const Point raised = q;
  for (Index k = 0; k < dimension(); ++k)
    q[k] *= std::min(1.0, (1 - margin) / player_sum(raised, k));
  return q;
}

void Region::write_state(const Point& q, Vector& x) const {
  x = origin_;
  for (Index k = 0; k < dimension(); ++k) {
    x[axes_[k].index] = axes_[k].low + axes_[k].width * q[k];
    if (axes_[k].remainder >= 0) x[axes_[k].remainder] -= q[k];
  }
}

Vector Region::state(const Point& q) const {
  Vector x;
  write_state(q, x);
  return x;
}

Region::Point Region::motion(const Vector& rate) const {
  Point velocity = Point::Zero();
  for (Index k = 0; k < dimension(); ++k) velocity[k] = rate[axes_[k].index] / axes_[k].width;
  return velocity;
}

double Region::length(const Point& change) const {
  double squares = 0;
  for (Index k = 0; k < dimension(); ++k) {
    squares += axes_[k].remainder < 0 ? std::pow(axes_[k].width * change[k], 2)
                                      : change[k] * (change[k] + player_sum(change, k));
  }
  return std::sqrt(squares);
}

RegionField::RegionField(const Scenario& scenario, const FieldView& view)
    : region_(scenario, view.window),
      dynamics_(scenario.dynamics<FieldDynamics>(scenario.run_from(view.run))),
      rate_(scenario.game().size()) {
  Random random(0, Purpose::display);
  std::array<double, 201> speeds{};
  for (double& speed : speeds) speed = at(region_.sample(random)).norm();
  std::ranges::sort(speeds);
  const double median = speeds[speeds.size() / 2];
  if (speeds.back() > 1e-100) typical_speed_ = std::max(median, 1e-3 * speeds.back());
}

Region::Point RegionField::at(const Region::Point& q) {
  region_.write_state(q, x_);
  if (!dynamics_->game().bounds().contains(x_)) return Region::Point::Zero();
  dynamics_->velocity(x_, rate_);
  const Region::Point velocity = region_.motion(rate_);
  return std::isfinite(velocity.squaredNorm()) ? velocity : Region::Point::Zero();
}

}  // namespace saddle
