#include "web/plot/printer.h"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "web/plot/typeface.h"

namespace saddle {
namespace {

/// A file cannot fade along a path, so a fading mark is drawn in this many shades.
constexpr float kShades = 24;

}  // namespace

void Printer::print(const Paper::Panel& panel) {
  enter(panel.corner);
  for (const Mark& mark : panel.marks) std::visit([this](const auto& one) { draw(one); }, mark);
  leave();
}

std::string Printer::pair(Point point, double parts) {
  return fmt::format("{} {}", std::round(point.x() * parts) / parts + 0.0,
                     std::round(point.y() * parts) / parts + 0.0);
}

void Printer::draw_faded(std::span<const Line> lines, Pen pen, float opacity) {
  pen.colour = pen.colour.faded(opacity);
  if (pen.colour.a > 0) draw(lines, pen);
}

void Printer::draw(const Stroke& stroke) {
  const auto shade = [&](std::size_t i) {
    return stroke.opacity.empty() ? 1 : std::round(stroke.opacity[i] * kShades) / kShades;
  };
  std::map<float, std::vector<Line>> shades;
  for (std::size_t from = 0, to = 1; to < stroke.points.size(); from = to++) {
    while (to + 1 < stroke.points.size() && shade(to) == shade(from)) ++to;
    shades[shade(from)].push_back(Line(stroke.points).subspan(from, to - from + 1));
  }
  for (const auto& [opacity, lines] : shades) draw_faded(lines, stroke.pen, opacity);
}

// A comet's mean opacity is half that of its head.
void Printer::draw(const Streaks& streaks) {
  std::map<float, Points> shades;
  for (const auto& [head, tail, opacity] : streaks.streaks)
    shades[std::round(opacity * kShades)].append_range(std::array{head, tail});
  for (const auto& [shade, ends] : shades) {
    std::vector<Line> lines;
    for (std::size_t i = 0; i < ends.size(); i += 2) lines.push_back(Line(ends).subspan(i, 2));
    draw_faded(lines, streaks.pen, 0.6F * shade / kShades);
  }
}

void Printer::draw(const Band& band) {
  Polygon outline{band.upper, band.colour};
  outline.points.append_range(band.lower | std::views::reverse);
  draw(outline);
}

void Printer::draw(const Label& label) {
  const Point offset(-label.anchor.x() * text_width(label.text, label.type),
                     em_size(label.type) * (0.31F + 1.4F * (0.5F - label.anchor.y())));
  if (!label.text.empty() && label.colour.a > 0)
    write(label, label.at + (label.upright ? Point(offset.y(), -offset.x()) : offset));
}

}  // namespace saddle
