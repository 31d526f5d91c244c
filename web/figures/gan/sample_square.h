#pragma once

#include "engine/families/gan/gan_spec.h"
#include "web/figures/shared/scene.h"
#include "web/plot/plot.h"

namespace saddle {

/// A square on which points in the networks' units are drawn.
struct SampleSquare {
  Figure& figure;
  const Theme& theme;
  Box box;

  float scale() const { return box.width() / (2 * GanPictures::kReach); }
  Point at(const Point& sample) const {
    return box.centre() + scale() * Point(sample.x(), -sample.y());
  }

  void draw_frame(Colour colour) const;
  void draw_dots(const Eigen::Matrix2Xf& samples, Colour colour, float radius) const;
  /// An arrow from a sample, if it lies within the square.
  void draw_move(const Point& sample, const Point& move, Colour colour) const;
  /// The lines of a square lattice of points, or of every other one.
  void draw_mesh(const Eigen::Matrix2Xf& points, Index side, Index stride, Colour colour) const;
  void draw_real(const Mixture& data) const;
  /// The discriminator's scores, as how real each point is judged to be under this loss.
  void draw_verdict(const Eigen::MatrixXf& scores, GanLoss loss) const;
};

/// Lists points in the data's own units, if the figure's numbers are wanted. `moves` may be empty.
void tabulate_points(Figure& figure, const Scene& scene, const std::string& series,
                     const Eigen::Matrix2Xf& points, const Eigen::Matrix2Xf& moves = {});
/// Lists the discriminator's scores on their lattice, likewise.
void tabulate_scores(Figure& figure, const Scene& scene, const std::string& series,
                     const Eigen::MatrixXf& scores);

inline Colour verdict_colour(const Theme& theme, double real) { return theme.sequential(real / 2); }

}  // namespace saddle
