#pragma once

#include "web/figures/catalogue.h"

namespace saddle {

/// The size at which figures are exported, by the page and the command alike.
inline const Point kExportSize(800, 560);

/// A figure of a scene, under its title, as an SVG that holds the scenario at that moment.
std::string export_svg(const Scene& scene, const FigureInfo& info, Point size = kExportSize);

}  // namespace saddle
