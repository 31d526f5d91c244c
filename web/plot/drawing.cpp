#include "web/plot/drawing.h"

#include <numbers>

namespace saddle {

Points circle(Point centre, float radius) {
  const int sides = std::clamp(static_cast<int>(8 * std::sqrt(std::max(radius, 0.0F))), 16, 128);
  Points points;
  for (int i = 0; i < sides; ++i) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(sides);
    points.emplace_back(centre + radius * Point(std::cos(angle), std::sin(angle)));
  }
  return points;
}

Points closed(Points outline) {
  outline.push_back(Point(outline.front()));
  return outline;
}

void draw_arrowhead(Figure& figure, Point tip, Point direction, Colour colour, float length) {
  const Point back = -length * direction.normalized();
  const Point side = 0.38F * Point(-back.y(), back.x());
  figure.add(Polygon{{tip, tip + back + side, tip + back - side}, colour});
}

void draw_arrow(Figure& figure, Point from, Point to, Pen pen) {
  const float length = (to - from).norm();
  if (!(length > 1)) return;
  const float head = std::min(4 + 3.2F * pen.width, 0.6F * length);
  figure.add(Stroke{{from, to + (from - to) * (0.8F * head / length)}, pen});
  draw_arrowhead(figure, to, to - from, pen.colour, head);
}

void draw_symbol(Figure& figure, const Theme& theme, Symbol symbol, Point at, Colour colour,
                 float radius) {
  const auto disc = [&](Colour fill, float size) { figure.add(Dots{{at}, fill, size}); };
  const auto diamond = [&](Colour fill, float size) {
    figure.add(Polygon{
        {at + Point(size, 0), at + Point(0, size), at - Point(size, 0), at - Point(0, size)},
        fill});
  };
  switch (symbol) {
    case Symbol::line:
    case Symbol::dashes:
      return figure.add(
          Stroke{{at - Point(8, 0), at + Point(8, 0)}, {colour, 2.2F, symbol == Symbol::dashes}});
    case Symbol::square:
      return figure.add(Polygon{Box::around(at, Point::Constant(2.2F * radius)).corners(), colour});
    case Symbol::diamond: diamond(theme.card, radius + 2.5F); return diamond(colour, radius + 0.7F);
    case Symbol::start: disc(colour.faded(0.16), 2.1F * radius); break;
    default: break;
  }
  disc(theme.card, radius + 1.3F);
  disc(colour, radius);
  if (symbol != Symbol::dot) disc(theme.card, radius - 1.6F);
  if (symbol == Symbol::start) disc(colour, 1.3F);
  if (symbol != Symbol::half) return;
  Points half = circle(at, radius - 1);
  std::erase_if(half, [&](const Point& point) { return point.y() < at.y() - 0.1F; });
  figure.add(Polygon{half, colour});
}

void draw_backed(Figure& figure, const Theme& theme, const Label& label) {
  const Point size(text_width(label.text, label.type), em_size(label.type));
  const Point corner = label.at - label.anchor.cwiseProduct(size);
  figure.add(Polygon{Box{corner, corner + size}.inset(-2).corners(), theme.card.faded(0.72)});
  figure.add(label);
}

Figure message(const Theme& theme, Point size, std::string_view text) {
  Figure figure{size};
  const auto lines = wrapped(text, std::min(size.x() - 32, 380.0F), TextStyle::body);
  Point at = size / 2 - Point(0, 10 * static_cast<float>(lines.size()));
  for (const std::string& line : lines) {
    figure.add(Label{line, at, kCentred, theme.muted, TextStyle::body});
    at.y() += 20;
  }
  return figure;
}

std::vector<Box> cells(Box area, Index count, float aspect) {
  const auto cell_size = [&](Index columns) {
    const Index rows = (count + columns - 1) / columns;
    return Point(area.size().cwiseQuotient(Point(columns, rows)));
  };
  const auto fit = [&](Index columns) {
    return std::min(cell_size(columns).x() / aspect, cell_size(columns).y());
  };
  Index columns = count;
  for (Index fewer = count - 1; fewer > 0; --fewer)
    columns = fit(fewer) > 1.1F * fit(columns) ? fewer : columns;

  const Index rows = (count + columns - 1) / columns;
  columns = (count + rows - 1) / rows;
  const Point size = cell_size(columns);
  std::vector<Box> boxes;
  for (Index i = 0; i < count; ++i) {
    const Index row = i / columns;
    const auto missing = static_cast<float>(std::max<Index>((row + 1) * columns - count, 0));
    boxes.push_back(Box::at(
        area.low + Point(static_cast<float>(i % columns) + missing / 2, row).cwiseProduct(size),
        size));
  }
  return boxes;
}

}  // namespace saddle
