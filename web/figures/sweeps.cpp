#include <format>

#include "engine/jobs/trials.h"
#include "engine/math/contours.h"
#include "engine/scenario/sweep.h"
#include "engine/scenario/view.h"
#include "web/figures/catalogue.h"
#include "web/figures/chart.h"
#include "web/figures/tracer.h"

namespace saddle {
namespace {

/// A sweep as far as the workers have got.
class Sweep {
 public:
  struct Cell {
    Index run;  ///< In the scenario.
    Index i;
    Index j;
    Eigen::Vector3d found;
  };

  Sweep(const Scene& scene, const char* trial, SweepAxis across, std::optional<SweepAxis> up,
        const std::vector<Index>& runs)
      : x(std::move(across)), y(std::move(up)), scene_(scene) {
    const Json settings = read_settings(Node(scene.scenario.view(), "").object_at("sweep"),
                                        sweep_settings(), {"x", "y"});
    points = settings["points"];
    cutoff = settings["cutoff"];
    Json spec{{"job", "sweep"},   {"trial", trial},   {"x", x.json()},
              {"points", points}, {"cutoff", cutoff}, {"base", base(runs)}};
    if (y) spec["y"] = y->json();
    const auto parts = scene.in_parts(spec, Needs::game);
    progress = progress_of(parts);
    for (const Packet* part : parts) collect(*part, runs);
    std::ranges::stable_sort(cells, {}, &Cell::i);
    std::ranges::sort(thresholds, {},
                      [](const Json& threshold) { return threshold["value"].get<double>(); });
  }

  static Axis axis_of(const SweepAxis& axis) { return {axis.label, axis.range, axis.log}; }

  std::vector<Eigen::Vector2d> curve(Index run, int number) const {
    std::vector<Eigen::Vector2d> curve;
    for (const Cell& cell : cells) {
      if (cell.run == run)
        curve.emplace_back(x.at(static_cast<double>(cell.i), points), cell.found[number]);
    }
    return curve;
  }

  /// Draws a chart on which a click opens the run at that value.
  Figure figure(Chart& chart, Point size) const {
    Figure figure{size};
    finish(figure, chart.draw(figure, scene_.theme, figure.bounds()));
    return figure;
  }

  void finish(Figure& figure, const Plot& plot) const {
    figure.progress = progress;
    if (!scene_.scenario.can_edit(x.is_parameter() ? "parameters" : "runs")) return;
    figure.click = [plot, across = x, up = y](Json& scenario, Point point) {
      if (!plot.box().contains(point)) return;
      // The axes are written down, so that they stay as they are when the values change.
      scenario["view"]["sweep"]["x"] = across.json();
      across.apply(scenario, three_digits(plot.values(point).x()));
      if (!up) return;
      scenario["view"]["sweep"]["y"] = up->json();
      up->apply(scenario, three_digits(plot.values(point).y()));
    };
  }

  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;
  Step cutoff;
  double progress;
  std::vector<Cell> cells;
  std::vector<Json> thresholds;

 private:
  /// The swept values are blanked, so that choosing one on the figure does not start the sweep
  /// again.
  Json base(const std::vector<Index>& runs) const {
    const Json& json = scene_.scenario.json();
    Json base{{"start", json["start"]},
              {"parameters", json.value("parameters", Json::object())},
              {"runs", Json::array()}};
    for (const Index run : runs) base["runs"].push_back(json["runs"][run]);
    x.apply(base, 0);
    if (y) y->apply(base, 0);
    return base;
  }

  void collect(const Packet& part, const std::vector<Index>& runs) {
    const Table table = part.table("cells");
    for (Index row = 0; row < table.rows(); ++row) {
      const Eigen::Vector3i place = Eigen::Vector3f::Map(table.row(row)).cast<int>();
      if (place[0] >= std::ssize(runs) || place.tail<2>().maxCoeff() >= points) continue;
      cells.push_back({runs[place[0]], place[1], place[2],
                       Eigen::Vector3f::Map(table.row(row) + 3).cast<double>()});
    }
    for (Json threshold : part.head.value("thresholds", Json::array())) {
      if (threshold["run"] >= runs.size()) continue;
      threshold["run"] = runs[threshold["run"].get<std::size_t>()];
      thresholds.push_back(threshold);
    }
  }

  const Scene& scene_;
};

std::vector<Index> runs_where(const Scene& scene, const auto& test) {
  std::vector<Index> runs;
  for (Index run = 0; run < scene.count(); ++run) {
    if (test(scene.scenario.runs()[run])) runs.push_back(run);
  }
  return runs;
}

std::vector<Index> noisy_runs(const Scene& scene, const char* form) {
  return runs_where(
      scene, [=](const Json& run) { return run.contains("noise") && run["noise"].contains(form); });
}

Figure nothing_to_sweep(const Scene& scene, Point size) {
  return message(scene, size, "There is too little to sweep: add a stepped run, or a parameter.");
}

Colour outcome_colour(const Theme& theme, const Eigen::Vector3d& found, Step cutoff) {
  if (!std::isnan(found[0]))
    return theme.series(0).mixed(theme.card, 0.72 * std::log(std::max(found[0], 10.0) / 10) /
                                                 std::log(static_cast<double>(cutoff) / 9));
  return found[1] < 0 ? theme.series(0).mixed(theme.card, 0.86)
                      : theme.series(1).mixed(theme.card, std::isinf(found[1]) ? 0.62 : 0.82);
}

std::string outcome_text(const Eigen::Vector3d& found) {
  if (!std::isnan(found[0])) return std::format("converged in {} steps", count_text(found[0]));
  return std::isinf(found[1]) ? "diverged"
         : found[1] < 0       ? "still shrinking at the cut-off"
                              : "not shrinking";
}

}  // namespace

Figure convergence_figure(const Scene& scene, Point size) {
  const auto x = sweep_axis(scene.scenario, "x");
  if (!x) return nothing_to_sweep(scene, size);
  const std::vector<Index> runs =
      runs_where(scene, [&](const Json& run) { return x->affects(run); });
  const Sweep sweep(scene, "convergence", *x, std::nullopt, runs);
  const auto cutoff = static_cast<double>(sweep.cutoff);
  Chart chart{Sweep::axis_of(*x), {"steps to converge", {8, 1.25 * cutoff}, true}};
  for (const Index run : runs) {
    std::vector<Eigen::Vector2d> curve = sweep.curve(run, 0);
    for (auto& point : curve) point.y() = std::isnan(point.y()) ? cutoff : point.y();
    chart.add(run_name(scene.scenario, run), scene.theme.series(run), Symbol::line, 2).points =
        curve;
  }
  for (const Json& threshold : sweep.thresholds) {
    const double at = threshold["value"];
    const std::string label = std::format(
        "stable {} {}", threshold["stableBelow"] ? "below" : "above", number_text(at, 4));
    chart.add(label, scene.theme.series(threshold["run"]), Symbol::dashes, 1.2F).points = {
        {at, 1}, {at, 2 * cutoff}};
    chart.series.back().read = false;
  }
  chart.y.label += size.y() > 300 ? std::format(", cut off at {}", count_text(cutoff)) : "";
  return sweep.figure(chart, size);
}

Figure map_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const auto x = sweep_axis(scene.scenario, "x");
  const auto y = sweep_axis(scene.scenario, "y");
  if (!x || !y) return nothing_to_sweep(scene, size);
  const Sweep sweep(scene, "convergence", *x, y, {scene.scenario.focus()});
  const Index n = sweep.points;
  std::vector<Colour> pixels(n * n, theme.card);
  Matrix radii = Matrix::Constant(n, n, kAbsent);
  for (const Sweep::Cell& cell : sweep.cells) {
    pixels[cell.j * n + cell.i] = outcome_colour(theme, cell.found, sweep.cutoff);
    radii(cell.i, cell.j) = cell.found[2];
  }

  Figure figure{size};
  Box area = figure.bounds();
  const auto swatch = [&](const char* label, double steps, double growth) {
    return LegendEntry{label, outcome_colour(theme, {steps, growth, 0}, sweep.cutoff),
                       Symbol::square};
  };
  Legend legend{swatch("fast", 10, 0), swatch("slow", static_cast<double>(sweep.cutoff), 0),
                swatch("shrinking", kAbsent, -1), swatch("growing", kAbsent, 1),
                swatch("diverged", kAbsent, kInfinity)};
  if (!radii.array().isNaN().all()) legend.push_back({"predicted edge", theme.ink});
  draw_legend(figure, theme, legend, area);
  Axis across = Sweep::axis_of(*x);
  if (scene.count() > 1)
    across.label += ", under " + std::string(rule_name(scene.scenario, scene.scenario.focus()));
  const Plot plot(area, across, Sweep::axis_of(*y));
  figure.add(lattice_picture(plot.box(), n, std::move(pixels), false));
  plot.draw_axes(figure, theme, false);
  for (const Polyline& line : level_lines(radii, 1 + 1e-6)) {
    Tracer tracer(figure, {theme.ink, 1.8F}, plot.box());
    for (const auto& point : line)
      tracer.to(plot.exactly(x->at(point.x(), sweep.points), y->at(point.y(), sweep.points)));
  }
  const Point present = plot.at(x->value_in(scene.scenario), y->value_in(scene.scenario));
  if (plot.box().contains(present)) draw_symbol(figure, theme, Symbol::start, present, theme.ink);

  figure.probe = [plot, sweep](Point pointer) {
    const Point share = (pointer - plot.box().low).cwiseQuotient(plot.box().size());
    const Eigen::Vector2i at =
        (Point(share.x(), 1 - share.y()) * (sweep.points - 1)).array().round().cast<int>();
    const auto cell = std::ranges::find_if(
        sweep.cells, [&](const Sweep::Cell& one) { return one.i == at.x() && one.j == at.y(); });
    if (cell == sweep.cells.end() || !plot.box().contains(pointer)) return Readout();
    Readout readout{{{std::format("{} = {}, {} = {}", sweep.x.label,
                                  number_text(sweep.x.at(at.x(), sweep.points)), sweep.y->label,
                                  number_text(sweep.y->at(at.y(), sweep.points)))},
                     {outcome_text(cell->found)}}};
    if (!std::isnan(cell->found[2]))
      readout.lines.push_back({"spectral radius " + number_text(cell->found[2], 5)});
    return readout;
  };
  sweep.finish(figure, plot);
  return figure;
}

Figure bifurcation_figure(const Scene& scene, Point size) {
  const auto x = sweep_axis(scene.scenario, "x", true);
  if (!x) return nothing_to_sweep(scene, size);
  const GameSpec& game = scene.game();
  const Index focus = scene.scenario.focus();
  const Sweep sweep(scene, "bifurcation", *x, std::nullopt, {focus});
  const bool qubit = game.kind == Kind::quantum && game.slices[0].size == 4;
  Chart chart{Sweep::axis_of(*x),
              {game.kind == Kind::smooth ? game.smooth().variables()[0]
                                         : coordinate_name(game, qubit ? "z.1.1" : "share.1.1")}};
  if (game.kind != Kind::smooth) chart.y.range = {qubit ? -1.04 : -0.03, 1.03};
  const auto add = [&](Landmark landmark, const std::string& label, Colour colour, float radius) {
    Series series{label, colour, Symbol::dot, radius};
    for (const Sweep::Cell& cell : sweep.cells) {
      if (cell.found[1] == std::to_underlying(landmark))
        series.points.emplace_back(x->at(static_cast<double>(cell.i), sweep.points), cell.found[0]);
    }
    if (!series.points.empty()) chart.series.push_back(std::move(series));
  };
  const float radius = size.y() > 300 ? 3.4F : 2.2F;
  add(Landmark::visited, std::format("where {} ends or turns", rule_name(scene.scenario, focus)),
      scene.theme.series(focus).faded(0.5), radius);
  if (!scene.concealed) {
    add(Landmark::other_rest, "rest, not attracting", scene.theme.faint, 0.45F * radius);
    add(Landmark::attracting, "attracting", scene.theme.ink, 0.55F * radius);
    add(Landmark::equilibrium, "Nash equilibrium", scene.theme.ink, 0.55F * radius);
  }
  return sweep.figure(chart, size);
}

Figure covariance_figure(const Scene& scene, Point size) {
  const std::vector<Index> runs = noisy_runs(scene, "amplitude");
  if (runs.empty()) return message(scene, size, "Give a run additive noise, under More settings.");
  const Sweep sweep(scene, "covariance", *sweep_axis(scene.scenario, "x"), std::nullopt, runs);
  Chart chart{Sweep::axis_of(sweep.x), {.label = "total variance", .log = true}};
  for (const Index run : runs) {
    const std::string name =
        runs.size() > 1 ? std::string(rule_name(scene.scenario, run)) + ", " : "";
    chart.add(name + "predicted", scene.theme.series(run).faded(0.7)).points = sweep.curve(run, 1);
    chart.add(name + "measured", scene.theme.series(run), Symbol::dot, size.y() > 300 ? 3 : 1.8F)
        .points = sweep.curve(run, 0);
    // Near the edge of stability the measured variance is unbounded, and would flatten the rest.
    chart.series.back().fits =
        std::ranges::none_of(sweep.curve(run, 1), [](const auto& point) { return point.y() > 0; });
  }
  return sweep.figure(chart, size);
}

Figure growth_figure(const Scene& scene, Point size) {
  const std::vector<Index> runs = noisy_runs(scene, "relative");
  if (runs.empty()) return message(scene, size, "Give a run relative noise, under More settings.");
  const Index run =
      std::ranges::contains(runs, scene.scenario.focus()) ? scene.scenario.focus() : runs[0];
  const Sweep sweep(scene, "growth", *sweep_axis(scene.scenario, "x"), std::nullopt, {run});
  Chart chart{Sweep::axis_of(sweep.x), {"growth in one step", {0, 2}}};
  chart.add("", scene.theme.faint, Symbol::dashes, 1).points = {{sweep.x.range.low, 1},
                                                                {sweep.x.range.high, 1}};
  for (const auto& [number, label] :
       {std::pair{1, "mean square"}, {0, "single paths"}, {2, "no noise"}}) {
    const auto curve = sweep.curve(run, number);
    const auto crossing = std::ranges::adjacent_find(
        curve, [](const auto& a, const auto& b) { return a.y() < 1 && b.y() >= 1; });
    std::string text = label;
    if (crossing != curve.end()) {
      const double share = (1 - crossing[0].y()) / (crossing[1].y() - crossing[0].y());
      text += (number == 0 ? ": up to about " : ": up to ") +
              number_text(std::lerp(crossing[0].x(), crossing[1].x(), share));
    }
    chart
        .add(text, number == 2 ? scene.theme.muted : scene.theme.series(run + number),
             number == 0 ? Symbol::dot : Symbol::line, 2)
        .points = curve;
  }
  return sweep.figure(chart, size);
}

}  // namespace saddle
