#include "web/plot/plot.h"

#include <fmt/format.h>

namespace saddle {
namespace {

struct Tick {
  double value;
  std::string text;
};

std::string tick_text(double value, double step, double largest) {
  if (value == 0) return "0";
  if (largest >= 1e4 && largest < 1e9 && step >= 1e3)
    return step >= 1e5 && largest >= 1e6 ? number_text(value / 1e6) + "M"
                                         : number_text(value / 1e3) + "k";
  return number_text(value, std::clamp(static_cast<int>(std::log10(largest / step)) + 2, 3, 12));
}

std::vector<Tick> ticks_of(const Axis& axis, double count) {
  std::vector<Tick> ticks;
  const Interval range{axis.scaled(axis.range.low), axis.scaled(axis.range.high)};
  if (axis.log && range.width() < 1.9) {
    for (auto decade = static_cast<int>(std::floor(range.low)); decade <= range.high; ++decade) {
      for (const double factor :
           count > 4 ? std::vector<double>{1, 2, 5} : std::vector<double>{1, 3}) {
        const double value = factor * std::pow(10, decade);
        if (value >= axis.range.low * 0.999 && value <= axis.range.high * 1.001)
          ticks.push_back({value, number_text(value)});
      }
    }
    return ticks;
  }
  const double step = std::max(tick_step(range, count), axis.log || axis.whole ? 1.0 : 0.0);
  const double first = std::ceil(range.low / step - 1e-6);
  for (int k = 0; (first + k) * step <= range.high + 1e-6 * step && k < 40; ++k) {
    const double value = (first + k) * step;
    if (axis.log) ticks.push_back({std::pow(10, value), power_text(static_cast<int>(value))});
    else ticks.push_back({value, tick_text(value, step, std::max(-range.low, range.high))});
  }
  // One tick gives no scale.
  return ticks.size() < 2 && count < 5 ? ticks_of(axis, count + 1) : ticks;
}

double vertical_count(Box box) { return std::clamp(box.height() / 42.0, 2.0, 8.0); }

}  // namespace

double tick_step(Interval range, double count) {
  const double rough = range.width() / count;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double leading = rough / decade;
  return decade * (leading < 1.45 ? 1 : leading < 3.2 ? 2 : leading < 7.1 ? 5 : 10);
}

Plot::Plot(Box area, Axis x, Axis y, bool square)
    : x_(std::move(x)), y_(std::move(y)), box_(area.inset(0, 7, 14, 36)) {
  // The margin grows in coarse steps, so that the axes stay put while the ticks change.
  float widest = 0;
  for (const Tick& tick : ticks_of(y_, vertical_count(box_)))
    widest = std::max(widest, text_width(tick.text, TextStyle::small));
  label_room_ = std::max(std::ceil(widest / 10) * 10, 20.0F) + 8;
  box_.low.x() += label_room_ + 16;
  box_.high = box_.high.cwiseMax(box_.low + Point(8, 8));
  if (square) box_ = Box::around(box_.centre(), Point::Constant(box_.size().minCoeff()));
  box_ = {box_.low.array().round(), box_.high.array().round()};

  const Eigen::Vector2d low(x_.scaled(x_.range.low), y_.scaled(y_.range.low));
  const Eigen::Vector2d high(x_.scaled(x_.range.high), y_.scaled(y_.range.high));
  scale_ = Eigen::Vector2d(box_.width(), -box_.height()).cwiseQuotient(high - low);
  origin_ = Eigen::Vector2d(box_.low.x(), box_.high.y()) - low.cwiseProduct(scale_);
}

Eigen::Vector2d Plot::values(Point point) const {
  const Eigen::Vector2d scaled = (point.cast<double>() - origin_).cwiseQuotient(scale_);
  return {x_.log ? std::pow(10, scaled.x()) : scaled.x(),
          y_.log ? std::pow(10, scaled.y()) : scaled.y()};
}

void Plot::draw_axes(Figure& figure, const Theme& theme, bool grid) const {
  const auto crisp = [](float at) { return std::floor(at) + 0.5F; };
  const float left = box_.low.x() - 0.5F;
  const float bottom = box_.high.y() + 0.5F;
  for (const Tick& tick : ticks_of(y_, vertical_count(box_))) {
    const float y = crisp(at(x_.range.low, tick.value).y() + 0.01F);
    if (grid) figure.add(Stroke{{{left, y}, {box_.high.x(), y}}, {theme.rule.faded(0.7)}});
    figure.add(Stroke{{{left - 3, y}, {left, y}}, {theme.faint}});
    figure.add(Label{tick.text, {left - 6, y}, kRightAligned, theme.muted});
  }
  for (const Tick& tick : ticks_of(x_, std::clamp(box_.width() / 64.0, 2.0, 9.0))) {
    const float x = crisp(at(tick.value, y_.range.low).x() - 0.01F);
    figure.add(Stroke{{{x, bottom}, {x, bottom + 3}}, {theme.faint}});
    figure.add(Label{tick.text, {x, bottom + 11}, kCentred, theme.muted});
  }
  figure.add(
      Stroke{{{left, box_.low.y()}, {left, bottom}, {box_.high.x(), bottom}}, {theme.faint}});
  const TextStyle type = box_.size().minCoeff() > 240 ? TextStyle::body : TextStyle::small;
  figure.add(Label{fitted(x_.label, box_.width() + 24, type),
                   {box_.centre().x(), bottom + 27},
                   kCentred,
                   theme.muted,
                   type});
  figure.add(Label{fitted(y_.label, box_.height() + 24, type),
                   {left - label_room_ - 7, box_.centre().y()},
                   kCentred,
                   theme.muted,
                   type,
                   true});
}

Picture picture_in(Box box, Index columns, std::vector<Colour> pixels, bool smooth) {
  return {{box.low.x(), box.high.y()},
          {box.width(), 0},
          {0, -box.height()},
          box.corners(),
          columns,
          std::move(pixels),
          smooth};
}

Picture lattice_picture(Box box, Index side, std::vector<Colour> pixels, bool smooth) {
  const Point half = box.size() / (2 * (side - 1));
  Picture picture = picture_in({box.low - half, box.high + half}, side, std::move(pixels), smooth);
  picture.outline = box.corners();
  return picture;
}

void draw_colour_key(Figure& figure, const Theme& theme, Box& area, const std::string& low,
                     const std::string& high, const std::function<Colour(double)>& colour) {
  const Box strip = area.cut_top(20);
  const float left = strip.low.x() + 10 + text_width(low, TextStyle::small);
  const float room = strip.high.x() - left - text_width(high, TextStyle::small) - 10;
  const Box bar = Box::at({left, strip.centre().y() - 4}, {std::clamp(room, 16.0F, 110.0F), 8});
  std::vector<Colour> pixels;
  for (int i = 0; i <= 32; ++i) pixels.push_back(colour(i / 32.0));
  figure.add(picture_in(bar, 33, pixels));
  figure.add(Stroke{closed(bar.corners()), {theme.rule}});
  figure.add(Label{low, {bar.low.x() - 6, bar.centre().y()}, kRightAligned, theme.muted});
  figure.add(Label{high, {bar.high.x() + 6, bar.centre().y()}, kLeftAligned, theme.muted});
}

}  // namespace saddle
