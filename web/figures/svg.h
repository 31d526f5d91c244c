#pragma once

#include "web/figures/catalogue.h"

namespace saddle {

/// A figure of a scene, under its title, as an SVG that holds the scenario at that moment.
std::string export_svg(const Scene& scene, const FigureInfo& info);

/// The same without words, for the gallery.
std::string thumbnail_svg(const Scene& scene, const FigureInfo& info);

}  // namespace saddle
