#include "web/figures/shared/sweep_map.h"

#include <fmt/format.h>

namespace saddle {

std::string cell_words(const SweepAxis& axis, Index index, Index points) {
  const double value = axis.cell(index, points);
  const double more = std::log10(std::max(std::abs(value) / axis.range.width(), 1.0));
  return fmt::format("{} = {}", axis.label,
                     number_text(value, 3 + static_cast<int>(std::min(more + 0.5, 12.0))));
}

std::vector<Colour> map_pixels(const std::vector<std::optional<Colour>>& known, Index points,
                               bool unfinished, Colour blank) {
  std::vector<Colour> pixels(known.size(), blank);
  for (Index k = 0; k < std::ssize(known); ++k) {
    for (Index stride = unfinished ? kCoarsestStride : 1; stride > 0; stride /= 2) {
      const auto nearest = [&](Index i) {
        return std::min(i + stride / 2, points - 1) / stride * stride;
      };
      pixels[k] = known[nearest(k / points) * points + nearest(k % points)].value_or(pixels[k]);
    }
  }
  return pixels;
}

}  // namespace saddle
