#pragma once

#include "web/plot/figure.h"

namespace saddle {

/// A figure on a sheet of paper.
struct SvgSheet {
  Point size;
  Colour ground;
  std::string title;
  std::string scenario;  ///< JSON text, kept in the file so that it can be opened again.
  std::vector<Mark> headings;
  Point corner;  ///< Of the figure.
};

std::string svg_of(const SvgSheet& sheet, const Figure& figure);
/// The figure alone, without its labels.
std::string wordless_svg(const Figure& figure, Colour ground);

}  // namespace saddle
