#include "web/figures/drawing.h"

#include <numbers>

namespace saddle {

void Tracer::to(const Eigen::Vector2d& point, float opacity) {
  if (!std::isfinite(point.squaredNorm())) return lift();
  if (!inside(point) || (last_ && !inside(*last_))) {
    if (last_) cross(*last_, point, opacity);
  } else if (stroke_.points.empty() ||
             (point.cast<float>() - stroke_.points.back()).squaredNorm() > 1) {
    push(point, opacity);
  }
  last_ = point;
}

// Liang–Barsky: the part of the segment within the box is from `enter` to `leave`.
void Tracer::cross(const Eigen::Vector2d& from, const Eigen::Vector2d& to, float opacity) {
  const Eigen::Array2d span = (to - from).array();
  const Eigen::Array2d at_low = (clip_.low.cast<double>() - from).array() / span;
  const Eigen::Array2d at_high = (clip_.high.cast<double>() - from).array() / span;
  const double enter = std::max(0.0, at_low.min(at_high).maxCoeff());
  const double leave = std::min(1.0, at_low.max(at_high).minCoeff());
  if (!(enter <= leave)) return;
  if (stroke_.points.empty()) push(from + enter * span.matrix(), opacity);
  push(from + leave * span.matrix(), opacity);
  last_.reset();
  if (leave < 1) lift();
}

void Tracer::push(const Eigen::Vector2d& point, float opacity) {
  stroke_.points.push_back(point.cast<float>().cwiseMax(clip_.low).cwiseMin(clip_.high));
  stroke_.opacity.push_back(opacity);
}

void Tracer::lift() {
  if (last_ && !stroke_.points.empty() && inside(*last_)) push(*last_, stroke_.opacity.back());
  Stroke finished = std::exchange(stroke_, {.pen = stroke_.pen});
  if (finished.points.size() > 1) figure_.add(std::move(finished));
  last_.reset();
}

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

Legend run_legend(const Scene& scene) {
  Legend legend;
  for (Index run = 0; run < scene.count(); ++run)
    legend.push_back({run_name(scene.scenario, run), scene.theme.series(run)});
  return legend;
}

void draw_legend(Figure& figure, const Theme& theme, const Legend& legend, Box& area) {
  if (legend.empty() || theme.bare) return;
  const Type type = figure.size.x() > 520 && figure.size.y() > 300 ? Type::body : Type::small;
  const float row_height = type_size(type) + 4;
  const float lowest = area.low.y() + std::max(0.3F * area.height(), 2 * row_height);
  Point pen = area.low + Point(4, row_height / 2);
  for (const LegendEntry& entry : legend) {
    const std::string label = fitted(entry.label, area.width() - 30, type);
    const float width = 22 + text_width(label, type);
    if (pen.x() + width > area.high.x() && &entry != legend.data()) {
      if (pen.y() + 1.5F * row_height > lowest) {
        figure.add(Label{"…", pen - Point(8, 0), kLeftAligned, theme.muted, type});
        break;
      }
      pen = {area.low.x() + 4, pen.y() + row_height};
    }
    draw_symbol(figure, theme, entry.symbol, pen + Point(8, 0), entry.colour, 4);
    figure.add(Label{label, pen + Point(21, 0), kLeftAligned, theme.muted, type});
    pen.x() += width + type_size(type) - 2;
  }
  area.low.y() = pen.y() + row_height / 2 + 2;
}

void draw_legend_beside(Figure& figure, const Theme& theme, const Legend& legend, Box& area) {
  constexpr float row_height = 21;
  const float spare = area.width() - 1.12F * area.height();
  if (spare < 170 || area.height() < 300 ||
      row_height * static_cast<float>(legend.size()) > area.height()) {
    return draw_legend(figure, theme, legend, area);
  }
  const Box column = area.cut_right(std::min(spare, 210.0F));
  Point pen(column.low.x() + 10,
            column.centre().y() - row_height * static_cast<float>(legend.size() - 1) / 2);
  for (const LegendEntry& entry : legend) {
    draw_symbol(figure, theme, entry.symbol, pen, entry.colour, 4.5F);
    figure.add(Label{fitted(entry.label, column.width() - 26, Type::body), pen + Point(15, 0),
                     kLeftAligned, theme.muted, Type::body});
    pen.y() += row_height;
  }
}

Figure message(const Scene& scene, Point size, std::string_view text) {
  Figure figure{size};
  const auto lines = wrapped(text, std::min(size.x() - 32, 380.0F), Type::body);
  Point at = size / 2 - Point(0, 10 * static_cast<float>(lines.size()));
  for (const std::string& line : lines) {
    figure.add(Label{line, at, kCentred, scene.theme.muted, Type::body});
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

Camera::Camera(const Scenario& scenario)
    : turn_(scenario.view("turn")), tilt_(scenario.view("tilt")) {
  const double a = turn_ * std::numbers::pi / 180;
  const double e = tilt_ * std::numbers::pi / 180;
  axes_ = Eigen::Matrix3d{{-std::sin(a), std::cos(a), 0},
                          {std::cos(a) * std::sin(e), std::sin(a) * std::sin(e), -std::cos(e)},
                          {std::cos(a) * std::cos(e), std::sin(a) * std::cos(e), std::sin(e)}}
              .cast<float>();
}

Figure::Gesture Camera::turning() const {
  return [turn = turn_, tilt = tilt_](Json& scenario, Point moved) {
    const auto tenths = [](double degrees) { return std::round(degrees * 10) / 10; };
    scenario["view"]["turn"] = tenths(std::remainder(turn - 0.4 * moved.x(), 360));
    scenario["view"]["tilt"] = tenths(std::clamp(tilt + 0.4 * moved.y(), -90.0, 90.0));
  };
}

}  // namespace saddle
