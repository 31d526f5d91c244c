#include "engine/families/pursuit.h"

namespace saddle {
namespace {

constexpr Index kLooksPerDoubling = 8;

}  // namespace

Pursuit::Pursuit(FieldDynamics& dynamics, const Vector& start, double budget)
    : Sightings(start),
      dynamics_(dynamics),
      process_(dynamics.process_from(start)),
      budget_(budget) {}

bool Pursuit::look() {
  const Step goal = next_look(process_->steps());
  const bool flow = dynamics_.method() == nullptr;
  while (process_->steps() < goal) {
    if (budget_ <= 0 || diverged() || goal > dynamics_.last_step()) return false;
    const Step before = process_->steps();
    process_->advance(goal, flow ? 4 : 1024);
    budget_ -= !flow ? static_cast<double>(process_->steps() - before) / kStepsPerUnit
               : process_->steps() < goal ? 4
                                          : 1;
  }
  add(dynamics_.game().strategies(process_->position()));
  return !diverged();
}

Vector Pursuit::reach() {
  Vector sizes = x().cwiseAbs();
  // A flow that is on its way to a look cannot stop short of it.
  const Step goal = next_look(process_->steps());
  process_->advance(goal, 2000);
  if (process_->steps() < goal) return sizes;
  for (Step left = std::min<Step>(process_->steps() / 2, 2000); left > 0 && try_step(*process_);
       --left)
    sizes = sizes.cwiseMax(dynamics_.game().strategies(process_->position()).cwiseAbs());
  return sizes;
}

double Sightings::squared_distance(const double* a, const double* b) const {
  double sum = 0;
  for (Index i = 0; i < size_; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

Interval Sightings::distances(const Vector& from, Index looks) const {
  Interval found{kInfinity, 0};
  for (Index k = 0; k < std::min(looks, count()); ++k) {
    const double distance = std::sqrt(squared_distance(ago(k), from.data()));
    found = {std::min(found.low, distance), std::max(found.high, distance)};
  }
  return found;
}

bool Sightings::stays_near(const Vector& point, double within) const {
  return squared_distance(ago(0), point.data()) < within * within &&
         distances(point, 3).high < within;
}

double Sightings::squared_spread(Index looks_ago) const {
  double spread = 0;
  for (Index k = 1; k <= kLooksPerDoubling; ++k)
    spread = std::max(spread, squared_distance(ago(looks_ago + k), ago(looks_ago)));
  return spread;
}

bool Sightings::is_still(double within) const {
  if (count() <= 2 * kLooksPerDoubling || !(squared_distance(ago(1), ago(0)) < within * within))
    return false;
  const double spread = std::sqrt(squared_spread(0));
  return spread < within && spread <= 0.75 * std::sqrt(squared_spread(kLooksPerDoubling));
}

bool Sightings::is_bounded() const {
  constexpr Index recent = 2 * kLooksPerDoubling;
  double late = 0;
  double early = 0;
  for (Index k = 0; k < count(); ++k) {
    double& size = k < recent ? late : early;
    size = std::max(size, Vector::Map(ago(k), size_).cwiseAbs().maxCoeff());
  }
  return count() > recent && late <= 1.4 * early;
}

}  // namespace saddle
