#pragma once

#include "web/figures/catalogue.h"

namespace saddle {

inline const Point kPrintedSize(800, 560);

/// A figure for a paper, with its title, its moment and its scenario.
std::string export_svg(const Scene& scene, const FigureInfo& info);
/// A small one for the gallery.
std::string thumbnail_svg(const Scene& scene, const FigureInfo& info);

}  // namespace saddle
