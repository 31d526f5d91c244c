#include "engine/families/pursuit.h"

#include <ranges>

namespace saddle {
namespace {

constexpr Index kLooksPerDoubling = 8;

}  // namespace

Pursuit::Pursuit(FieldDynamics& dynamics, const Vector& start, double budget)
    : dynamics_(dynamics), process_(dynamics.process_from(start)), budget_(budget), seen_{start} {}

bool Pursuit::look() {
  const Step from = process_->steps();
  const Step goal = from + 1 + from / 11;
  const bool flow = dynamics_.method() == nullptr;
  while (process_->steps() < goal) {
    if (budget_ <= 0 || diverged() || goal > dynamics_.last_step()) return false;
    const Step before = process_->steps();
    process_->advance(goal, flow ? 4 : 1024);
    budget_ -= !flow                      ? static_cast<double>(process_->steps() - before) / 12
               : process_->steps() < goal ? 4
                                          : 1;
  }
  seen_.emplace_back(dynamics_.game().strategies(process_->position()));
  return !diverged();
}

Interval Pursuit::distances(const Vector& from, Index looks) const {
  Interval found{kInfinity, 0};
  for (const Vector& x : seen_ | std::views::reverse | std::views::take(looks)) {
    const double distance = (x - from).norm();
    found = {std::min(found.low, distance), std::max(found.high, distance)};
  }
  return found;
}

double Pursuit::spread_until(Index look) const {
  double spread = 0;
  for (Index k = look - kLooksPerDoubling; k < look; ++k)
    spread = std::max(spread, (seen_[k] - seen_[look]).norm());
  return spread;
}

bool Pursuit::is_still(double within) const {
  const Index last = std::ssize(seen_) - 1;
  if (last < 2 * kLooksPerDoubling) return false;
  const double spread = spread_until(last);
  return spread < within && spread <= 0.75 * spread_until(last - kLooksPerDoubling);
}

}  // namespace saddle
