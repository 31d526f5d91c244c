#include "web/plot/chart.h"

#include <fmt/format.h>

#include <set>

#include "web/plot/graph.h"
#include "web/plot/legend.h"
#include "web/plot/thinning.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

/// Values below this are rounding, and would flatten the rest of a logarithmic axis.
constexpr double kLogFloor = 1e-16;

bool is_curve(const Series& series) {
  return series.symbol == Symbol::line || series.symbol == Symbol::dashes;
}

Interval extent(const Chart& chart, int coordinate, bool positive) {
  Interval found{kInfinity, -kInfinity};
  for (const Series& series : chart.series) {
    if (!series.fits) continue;
    for (const auto& point : series.points) {
      const double value = point[coordinate];
      if (!std::isfinite(point.sum()) || (positive && value <= 0)) continue;
      found = {std::min(found.low, value), std::max(found.high, value)};
    }
  }
  for (const ChartBand& band : chart.bands) {
    for (const auto& [x, range] : band.ranges) {
      if (coordinate == 1 && std::isfinite(range.high) && (!positive || range.low > 0))
        found = {std::min(found.low, range.low), std::max(found.high, range.high)};
    }
  }
  return found.low <= found.high ? found : Interval{positive ? 0.1 : 0, 1};
}

Axis fitted_axis(const Chart& chart, int coordinate) {
  Axis axis = coordinate == 0 ? chart.x : chart.y;
  const Interval given = axis.range;
  if (given.width() > 0) return axis;
  Interval range = extent(chart, coordinate, axis.log);
  if (!std::isnan(given.low)) range = {given.low, std::max(range.high, given.low)};
  if (axis.log) {
    const double high = std::ceil(std::log10(range.high) - 1e-9);
    const double low = std::floor(std::log10(std::max(range.low, kLogFloor)) + 1e-9);
    axis.range = {std::isnan(given.low) ? std::pow(10, std::min(low, high - 1)) : given.low,
                  std::pow(10, std::max(high, low + 1))};
    return axis;
  }
  // A constant must look constant, not like magnified rounding.
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const double least =
      std::max({1e-3 * std::min(size, chart.scale), 1e-6 * size, 1e-9 * chart.scale});
  if (range.width() < least)
    range = {std::isnan(given.low) ? range.low - 100 * least : range.low,
             range.high + std::max(100 * least, range.high == 0 ? chart.scale : 0.0)};
  const double step = tick_step(range, 5);
  axis.range = {std::isnan(given.low) ? std::floor(range.low / step) * step : given.low,
                std::ceil(range.high / step + 0.02) * step};
  return axis;
}

void draw_curve(Figure& figure, const Plot& plot, const Series& series, bool is_plane) {
  const Box clip = plot.box().inset(-1);
  const Pen pen{series.colour, series.weight, series.symbol == Symbol::dashes};
  std::vector<Eigen::Vector2d> pixels = series.points;
  for (auto& point : pixels)
    point = plot.exactly(point.x(), plot.y().log ? std::max(point.y(), 1e-300) : point.y());
  if (!is_plane) return draw_graph(figure, pixels, pen, clip);
  Tracer tracer(figure, pen, clip);
  for (const auto& point : pixels) tracer.to(point);
}

void draw_range(Figure& figure, const Plot& plot, const ChartBand& band) {
  Band mark{.colour = band.colour};
  const auto placed = [&](double x, double y) -> Point {
    return plot.at(x, std::clamp(y, plot.y().range.low, plot.y().range.high))
        .cwiseMin(plot.box().high);
  };
  for (const auto& [x, range] : band.ranges) {
    mark.upper.push_back(placed(x, range.high));
    mark.lower.push_back(placed(x, range.low));
  }
  if (mark.upper.size() > 1) figure.add(std::move(mark));
}

void draw_markers(Figure& figure, const Theme& theme, const Plot& plot, const Series& series) {
  const Box clip = plot.box().inset(-1);
  Dots dots{{}, series.colour, series.weight};
  // A tiny dot is skipped where the pixel already has one.
  const Eigen::Vector2i size = clip.size().cast<int>().array() + 1;
  std::vector<bool> taken(series.weight < 1 ? size.prod() : 0);
  for (const auto& point : series.points) {
    const Point at = plot.exactly(point.x(), point.y()).cast<float>();
    if (!clip.contains(at)) continue;
    if (!taken.empty()) {
      auto pixel = taken[static_cast<int>(at.y() - clip.low.y()) * size.x() +
                         static_cast<int>(at.x() - clip.low.x())];
      if (pixel) continue;
      pixel = true;
    }
    if (series.symbol == Symbol::dot) dots.points.push_back(at);
    else draw_symbol(figure, theme, series.symbol, at, series.colour, series.weight);
  }
  if (!dots.points.empty()) figure.add(std::move(dots));
}

/// A label goes to the right of its line, or else to the left, wherever it meets no other.
void draw_events(Figure& figure, const Plot& plot) {
  const Box& box = plot.box();
  const std::vector<Event>& events = plot.x().events;
  const auto across = [&](const Event& event) {
    return plot.at(event.at, plot.y().range.high).x();
  };
  float free_from = box.low.x();
  for (std::size_t i = 0; i < events.size(); ++i) {
    const float x = across(events[i]);
    if (!(x >= box.low.x() && x <= box.high.x())) continue;
    figure.add(
        Stroke{{{x, box.low.y()}, {x, box.high.y()}}, {events[i].colour.faded(0.7), 1, true}});
    const float width = 4 + text_width(events[i].label, TextStyle::small);
    const bool right =
        x + width <
        std::min(i + 1 < events.size() ? across(events[i + 1]) : box.high.x(), box.high.x());
    if (right || x - width > free_from)
      figure.add(Label{events[i].label,
                       {x + (right ? 4.0F : -4.0F), box.low.y() + 8},
                       right ? kLeftAligned : kRightAligned,
                       events[i].colour});
    free_from = x + (right ? width : 0);
  }
}

/// The value at a point. Where others lie within a pixel across, a curve gives their range, if that
/// is tall, and marks give the first few.
std::string reading_at(const Series& series, const Plot& plot, const Eigen::Vector2d& point) {
  if (!series.readings.empty()) return series.readings[&point - series.points.data()];
  std::set<double> values{point.y()};
  for (const Eigen::Vector2d& other : series.points) {
    if (std::abs(plot.at(other.x(), point.y()).x() - plot.at(point.x(), point.y()).x()) <= 1 &&
        !std::isnan(other.y() + point.y()))
      values.insert(other.y());
  }
  const double low = *values.begin();
  const double high = *values.rbegin();
  if (!(plot.at(point.x(), low).y() - plot.at(point.x(), high).y() > 12))
    return number_text(point.y(), 5);
  if (is_curve(series)) return fmt::format("{} to {}", number_text(low), number_text(high));
  if (values.size() > 4)
    return fmt::format("{} values from {} to {}", values.size(), number_text(low),
                       number_text(high));
  std::string text;
  for (const double value : values) text += (text.empty() ? "" : ", ") + number_text(value, 4);
  return text;
}

void tabulate(const Chart& chart, Records& numbers) {
  for (const Series& series : chart.series) {
    const std::string& name = series.name.empty() ? series.label : series.name;
    for (std::size_t i = 0; i < series.points.size() && !name.empty(); ++i) {
      const Eigen::Vector2d& point = series.points[i];
      if (std::isnan(point.x())) continue;
      Records::Cells cells{{chart.x.label, point.x()}, {chart.y.label, point.y()}};
      if (!series.readings.empty()) cells.push_back({"outcome", series.readings[i]});
      if (i < series.skipped.size() && series.skipped[i].width() > 0)
        cells.append_range(
            Records::Cells{{"least", series.skipped[i].low}, {"greatest", series.skipped[i].high}});
      numbers.add(name, cells);
    }
  }
  for (const ChartBand& band : chart.bands) {
    for (const auto& [x, range] : band.ranges)
      numbers.add(band.name, {{chart.x.label, x}, {"least", range.low}, {"greatest", range.high}});
  }
}

bool is_always_zero(const Series& series) {
  return series.points.size() > 1 && std::ranges::all_of(series.points, [](const auto& point) {
           return std::abs(point.y()) < kLogFloor;
         });
}

/// The curves that break off since they pass the range of a float. They would seem to die away.
std::string overflowing(const std::vector<Series>& all) {
  std::string names;
  for (const Series& one : all) {
    if (is_curve(one) && one.listed && !one.label.empty() && !one.points.empty() &&
        std::isfinite(one.points.front().y()) && std::isinf(one.points.back().y()))
      names += (names.empty() ? "" : ", ") + one.label;
  }
  return names;
}

Readout read_chart(const std::vector<Series>& all, const Theme& theme, const Plot& plot,
                   Point pointer) {
  const double x = plot.values(pointer).x();
  const auto heading = [&](double at) {
    return fmt::format("{}: {}", plot.x().label, number_text(at, 4));
  };
  Readout readout{{{heading(x)}},
                  {Stroke{{{pointer.x(), plot.box().low.y()}, {pointer.x(), plot.box().high.y()}},
                          {theme.faint}}}};
  for (const Series& series : all) {
    if (!series.read || series.label.empty() || series.points.empty() || readout.lines.size() > 12)
      continue;
    const auto& nearest = *std::ranges::min_element(
        series.points, {}, [&](const auto& point) { return std::abs(point.x() - x); });
    const Point at = plot.at(nearest.x(), nearest.y());
    if (std::abs(at.x() - pointer.x()) > 24) continue;
    if (readout.lines.size() == 1) readout.lines[0].text = heading(nearest.x());
    readout.lines.push_back(
        {fmt::format("{}: {}", series.label, reading_at(series, plot, nearest)), series.colour});
    if (plot.box().inset(-1).contains(at))
      readout.marks.emplace_back(Dots{{at}, series.colour.faded(1), 3.5F});
  }
  return readout;
}

}  // namespace

Series& Series::with(const Table& table, std::string_view x, std::string_view y) {
  const Index across = table.column(x);
  const Index up = table.column(y);
  if (across < 0 || up < 0) return *this;
  points.resize(table.rows());
  const float* row = table.row(0);
  for (Eigen::Vector2d& point : points) {
    point = {row[across], row[up]};
    row += table.stride();
  }
  skipped.resize(table.ranged ? points.size() : 0);
  for (Index i = 0; i < std::ssize(skipped); ++i) skipped[i] = table.range(i, up);
  return *this;
}

Series& Series::with(const Curve& curve) {
  for (const Eigen::Vector2f& point : curve) points.emplace_back(point.cast<double>());
  return *this;
}

Plot Chart::draw(Figure& figure, const Theme& theme, Box area) {
  if (theme.tabulated) tabulate(*this, figure.numbers);
  for (Series& one : series) {
    if (!is_curve(one) || square || !one.readings.empty()) continue;
    show_skipped(one, x, area.width());
    thin(one.points, x, area.width());
  }
  Legend entries = legend;
  for (const Series& one : series) {
    if (one.listed && !one.label.empty() &&
        !std::ranges::contains(legend, one.label, &LegendEntry::label))
      entries.push_back({one.label, one.colour, one.symbol});
  }
  if (const std::string names = overflowing(series); !names.empty())
    entries.push_back({"too large to draw in the end: " + names, Colour()});
  for (const Series& one : series) {
    if (y.log && !one.label.empty() && is_always_zero(one))
      entries.push_back(
          {fmt::format("{} is 0 throughout", series.size() > 1 ? one.label : y.label), Colour()});
  }
  (square ? draw_legend_beside : draw_legend)(figure, theme, entries, area);
  const Plot plot(area, fitted_axis(*this, 0), fitted_axis(*this, 1), square);
  plot.draw_axes(figure, theme);
  draw_events(figure, plot);
  for (const ChartBand& band : bands) draw_range(figure, plot, band);
  for (const Series& one : series) {
    if (is_curve(one)) draw_curve(figure, plot, one, square);
    else draw_markers(figure, theme, plot, one);
  }

  figure.probe = [all = std::move(series), is_plane = square, plot, &theme,
                  other = figure.probe](Point pointer) {
    if (!plot.box().contains(pointer)) return other ? other(pointer) : Readout();
    if (!is_plane) return read_chart(all, theme, plot, pointer);
    const Eigen::Vector2d at = plot.values(pointer);
    return Readout{{{plot.x().label + ": " + number_text(at.x())},
                    {plot.y().label + ": " + number_text(at.y())}}};
  };
  return plot;
}

Figure Chart::figure(const Theme& theme, Point size) {
  Figure whole{size};
  draw(whole, theme, whole.bounds());
  return whole;
}

}  // namespace saddle
