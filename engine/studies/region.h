#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// The values of one variable that a portrait shows.
struct WindowAxis {
  Index variable;
  Interval range;
};
using Window = std::vector<WindowAxis>;

/// Which field a portrait shows, and where.
struct FieldView {
  Json run;  ///< As it is saved.
  Window window;
};

/// The part of a game's states that a phase portrait shows, with up to three coordinates q, each
/// from 0 to 1. In a classical game they are every share but each player's first. In a smooth game
/// they span a window on some variables, and the others stay at the start.
class Region {
 public:
  using Point = Eigen::Vector3d;

  /// A game of shares is shown whole, whatever the window.
  Region(const Scenario& scenario, const Window& window);

  Index dimension() const { return std::ssize(axes_); }
  bool contains(const Point& q) const;
  Point sample(Random& random) const;
  void write_state(const Point& q, Vector& x) const;
  Vector state(const Point& q) const;
  Point point(const auto& x) const {
    Point q = Point::Zero();
    for (Index k = 0; k < dimension(); ++k)
      q[k] = (x[axes_[k].index] - axes_[k].low) / axes_[k].width;
    return q;
  }
  /// How q moves when the state moves at this rate.
  Point motion(const Vector& rate) const;
  /// The length of a change in q, measured over all the shares that it changes.
  double length(const Point& change) const;
  /// The nearest point that stays a little inside, roughly.
  Point pulled_inside(Point q, double margin) const;

 private:
  struct Axis {
    Index index;
    double low;
    double width;
    Index remainder;  ///< The share that makes up the sum, or −1.
  };

  /// The sum of q over the axes of the same player as axis k; in a smooth game, q on that axis.
  double player_sum(const Point& q, Index k) const;

  std::vector<Axis> axes_;
  Vector origin_;
};

/// Quantities are sampled on a lattice of this many points a side.
inline constexpr Index kLatticeSide = 97;
inline Region::Point lattice_point(Index i, Index j) {
  return Region::Point(static_cast<double>(i), static_cast<double>(j), 0) / (kLatticeSide - 1);
}

/// A curve in a region's coordinates.
using RegionLine = std::vector<Eigen::Vector3f>;

/// A run's memoryless field, in a region's coordinates.
class RegionField {
 public:
  RegionField(const Scenario& scenario, const FieldView& view);

  const Region& region() const { return region_; }
  FieldDynamics& dynamics() { return *dynamics_; }
  /// Zero where the field is not finite.
  Region::Point at(const Region::Point& q);
  /// The median speed over the region, or 1 if nothing moves.
  double typical_speed() const { return typical_speed_; }

 private:
  Region region_;
  std::unique_ptr<FieldDynamics> dynamics_;
  Vector x_;
  Vector rate_;
  double typical_speed_ = 1;
};

}  // namespace saddle
