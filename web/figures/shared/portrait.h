#pragma once

#include <Eigen/LU>

#include "engine/math/hermitian.h"
#include "engine/studies/region.h"
#include "web/figures/shared/scene.h"
#include "web/plot/legend.h"

namespace saddle {

/// Up to three coordinates of the state, q, laid on the screen, and the layers that every phase
/// portrait draws on them. With `whole` set, q is that of the engine's Region, and has a field.
class Portrait {
 public:
  /// A player's first share, which is what so many coordinates leave of 1.
  struct Remainder {
    std::string column;
    Index others;
  };
  struct Coordinate {
    std::string column;  ///< Its name in the run's trail.
    Index index;         ///< In the state.
    Interval range{0, 1};
    std::optional<Remainder> remainder;  ///< Of this one and those that follow.
  };
  struct Layout {
    std::vector<Coordinate> coordinates;
    Eigen::Matrix3f axes;  ///< From q to right, down and toward the viewer. Invertible.
    Eigen::Vector3f origin;
    Points outline;  ///< Of a flat portrait.
    Box clip;
    bool whole;
  };

  Portrait(const Scene& scene, Layout layout) : scene_(scene), layout_(std::move(layout)) {}

  Index dimension() const { return std::ssize(layout_.coordinates); }
  const Layout& layout() const { return layout_; }
  Point place(const Eigen::Vector3f& q) const {
    return (layout_.origin + layout_.axes * q).head<2>();
  }
  Point place_state(const Vector& x) const { return place(coordinates_of(x)); }
  /// The start, moved in the plane of the screen to lie under a point. It may be no valid state.
  Vector state_at(Point point) const;

  /// A job on the field of the run in focus.
  template <class S>
  const Reported<S>& field_job(const S::Request& request, double goal = 0) const {
    // A slice of a larger game passes through the start, and so moves with it.
    const bool slice = dimension() < scene_.game().freedom();
    return scene_.jobs.request<S>(request, slice ? Needs::numbers : Needs::game,
                                  {.goal = goal, .variant = static_cast<int>(dimension())});
  }
  FieldView field_view() const;
  /// Shading, contours, streamlines and particles, as the view asks.
  void draw_field(Figure& figure) const;
  /// Their entries for the legend.
  Legend field_legend() const;
  void draw_orbits(Figure& figure) const;
  /// Returns where its head is, if it has one.
  std::optional<Point> draw_orbit(Figure& figure, const std::string& name, const Trail& trail,
                                  Pen pen) const;
  /// Lists a point, or the one for a state, among the figure's numbers if they are wanted.
  void tabulate(Figure& figure, const std::string& series, const Eigen::Vector3f& q,
                const Records::Cells& more = {}) const;
  void tabulate_state(Figure& figure, const std::string& series, const Vector& x,
                      const Records::Cells& more = {}) const {
    tabulate(figure, series, coordinates_of(x), more);
  }
  /// `written` turns a state into a scenario's `start`, moving it inside if need be.
  void draw_start(Figure& figure, const std::string& name,
                  const std::function<Json(const Vector&)>& written) const;

 private:
  Eigen::Vector3f coordinates_of(const Vector& x) const;
  void draw_lattice(Figure& figure, const Eigen::MatrixXf& values,
                    const std::function<Colour(float)>& colour) const;
  void draw_basins(Figure& figure) const;
  void tabulate_lattice(Figure& figure, const std::string& series, const Eigen::MatrixXf& values,
                        const std::function<Records::Cell(float)>& cell) const;
  void draw_lines(Figure& figure, const std::string& name, const std::vector<RegionLine>& lines,
                  Pen pen, bool arrows) const;
  void draw_particles(Figure& figure) const;

  const Scene& scene_;
  Layout layout_;
};

}  // namespace saddle
