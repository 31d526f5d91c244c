#include "web/plot/printer.h"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "web/plot/typeface.h"

namespace saddle {
namespace {

/// A file cannot fade along a path, so a fading mark is drawn in this many shades.
constexpr float kShades = 24;

/// In a file a line does not darken itself as it does on the page. So it is cut into pieces, each
/// of which ends about where it has come full circle.
void add_turns(std::span<const Point> line, std::vector<std::span<const Point>>& pieces) {
  constexpr float full_turn = 5.5F;
  constexpr float least_length = 30;
  std::size_t from = 0;
  float turned = 0;
  float length = 0;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const Point in = line[i] - line[i - 1];
    const Point out = line[i + 1] - line[i];
    turned += std::abs(std::atan2(in.x() * out.y() - in.y() * out.x(), in.dot(out)));
    length += in.norm();
    if (turned < full_turn || length < least_length) continue;
    pieces.push_back(line.subspan(from, i - from + 1));
    from = i;
    turned = length = 0;
  }
  pieces.push_back(line.subspan(from));
}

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

void Printer::draw_faded(std::span<const Line> lines, Pen pen, float opacity, bool apart) {
  pen.colour = pen.colour.faded(opacity);
  if (pen.colour.a > 0) draw(lines, pen, apart);
}

void Printer::draw(const Stroke& stroke) {
  const auto shade = [&](std::size_t i) {
    return stroke.opacity.empty() ? 1 : std::round(stroke.opacity[i] * kShades) / kShades;
  };
  std::map<float, std::vector<Line>> shades;
  for (std::size_t from = 0, to = 1; to < stroke.points.size(); from = to++) {
    while (to + 1 < stroke.points.size() && shade(to) == shade(from)) ++to;
    const Line line = Line(stroke.points).subspan(from, to - from + 1);
    if (shade(from) < 1) add_turns(line, shades[shade(from)]);
    else shades[1].push_back(line);
  }
  for (const auto& [opacity, lines] : shades) draw_faded(lines, stroke.pen, opacity, true);
}

// A comet's mean opacity is half that of its head.
void Printer::draw(const Streaks& streaks) {
  std::map<float, Points> shades;
  for (const auto& [head, tail, opacity] : streaks.streaks)
    shades[std::round(opacity * kShades)].append_range(std::array{head, tail});
  for (const auto& [shade, ends] : shades) {
    std::vector<Line> lines;
    for (std::size_t i = 0; i < ends.size(); i += 2) lines.push_back(Line(ends).subspan(i, 2));
    draw_faded(lines, streaks.pen, 0.6F * shade / kShades, false);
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
