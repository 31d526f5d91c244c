#pragma once

#include "engine/base/node.h"
#include "web/plot/marks.h"

namespace saddle {

/// The size of a printed figure.
struct PaperSize {
  Eigen::Vector2d extent;
  std::string unit;  ///< mm, cm, in or px.

  Eigen::Vector2d in_points() const;
  /// The points to a unit of the layout. On small paper type stays above 7 pt, and on large paper
  /// it grows with the figure.
  double scale() const;
  Point layout() const { return (in_points() / scale()).cast<float>(); }
};

/// Each preset's name, its label, and its size.
inline constexpr std::array<std::array<std::string_view, 3>, 3> kPaperPresets{
    {{"column", "One column", "85x70mm"},
     {"two-columns", "Two columns", "178x100mm"},
     {"slide", "Slide", "1920x1080px"}}};

/// A preset's name, or such as `85x70mm`.
PaperSize read_paper_size(const Node& node);

/// Figures and their headings, laid out for a file.
struct Paper {
  struct Panel {
    Point corner;
    std::vector<Mark> marks;
  };

  PaperSize size;
  Colour ground;
  std::string title;
  std::string scenario;  ///< JSON text, kept in an SVG so that it can be opened again.
  std::vector<Panel> panels;

  /// Leaves out the points of its lines that nobody could see.
  void simplify();
  bool has_particles() const;
};

}  // namespace saddle
