#include "web/figures/gradient/plane.h"

#include <fmt/format.h>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/arrows.h"
#include "web/figures/shared/camera.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/portrait.h"
#include "web/figures/shared/rest_markers.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/plot.h"

// The phase portraits of smooth games.
namespace saddle {
namespace {

using Eigen::Vector3f;

/// The square, or cube, of values on show.
class Viewport {
 public:
  Viewport(const Scene& scene, Index dimension)
      : scene_(scene), variables_(shown_variables(scene.scenario, dimension)) {
    const ViewSpec& view = scene.view();
    if (view.centre) centre_.head<2>() = *view.centre;
    reach_ = view.zoom ? 2 / *view.zoom
                       : 2 * std::exp2(std::max(0.0, std::ceil(std::log2(extent() / 1.7))));
  }

  Axis axis(Index k) const {
    return {scene_.game().as<SmoothSpec>().variables[variables_[k]],
            {centre_[k] - reach_, centre_[k] + reach_}};
  }

  Portrait portrait(Portrait::Layout layout) const {
    const std::vector<Coordinate> all = scene_.game().coordinates();
    for (Index k = 0; k < std::ssize(variables_); ++k)
      layout.coordinates.push_back({all[variables_[k]].column, variables_[k], axis(k).range});
    layout.whole = true;
    return {scene_, layout};
  }

  void cover_outside_bounds(Figure& figure, const Plot& plot) const {
    if (!is_bounded()) return;
    const Box box = plot.box();
    const auto corner = [&](const Vector& across, const Vector& up) -> Point {
      return plot.at(across[variables_[0]], up[variables_[1]]).cwiseMax(box.low).cwiseMin(box.high);
    };
    const Box inside{corner(bounds().low, bounds().high), corner(bounds().high, bounds().low)};
    for (const Box& part : {Box{box.low, {inside.low.x(), box.high.y()}},
                            Box{{inside.high.x(), box.low.y()}, box.high},
                            Box{box.low, {box.high.x(), inside.low.y()}},
                            Box{{box.low.x(), inside.high.y()}, box.high}}) {
      if (part.size().minCoeff() > 0) figure.add(Polygon{part.corners(), scene_.theme.well});
    }
    figure.add(Stroke{closed(inside.corners()), {scene_.theme.faint}});
  }

  /// Draws what both portraits have over their field, and lets the user zoom.
  void draw(Figure& figure, const Portrait& portrait) const {
    for (const Rest& rest : rests_in_focus(scene_)) draw_rest(figure, scene_, portrait, rest);
    portrait.draw_orbits(figure);
    portrait.draw_start(figure, "start.0",
                        [&game = scene_.game(), grain = grain()](const Vector& x) {
                          return game.state_json((x / grain).array().round() / (1 / grain));
                        });
    // The window must not jump while the start is dragged.
    for (Figure::Handle& handle : figure.handles) {
      handle.move = [move = handle.move, *this](Json& scenario, Point to) {
        move(scenario, to);
        write(scenario, centre_.head<2>(), reach_);
      };
    }
    figure.zoom = [*this](Json& scenario, Point /*about*/, double factor) {
      write(scenario, centre_.head<2>(), reach_ / factor);
    };
  }

  void write(Json& scenario, const Eigen::Vector2d& centre, double reach) const {
    set_view(scenario, &ViewSpec::zoom, three_digits(std::clamp(2 / reach, 1e-6, 1e6)));
    clear_view(scenario, &ViewSpec::centre);
    if (!centre.isZero(0))
      set_view(scenario, &ViewSpec::centre,
               Eigen::Vector2d((centre / grain()).array().round() / (1 / grain())));
  }

  Legend legend() const {
    Legend legend = run_legend(scene_);
    legend.push_back({"start", scene_.theme.ink, Symbol::start});
    if (variables_.size() == 2 && is_bounded())
      legend.push_back({"out of bounds", scene_.theme.well, Symbol::square});
    legend.append_range(portrait({}).field_legend());
    legend.append_range(rests_legend(scene_, rests_in_focus(scene_)));
    return legend;
  }

  Eigen::Vector2d centre() const { return centre_.head<2>(); }
  double reach() const { return reach_; }

 private:
  /// Until the user zooms, the window holds the start. It also holds the nearest fixed point and
  /// the places where runs end up, unless those are far.
  double extent() const {
    const auto size_of = [&](const Vector& w) { return w(variables_).cwiseAbs().maxCoeff(); };
    const double start = size_of(scene_.scenario.start());
    double nearest = kInfinity;
    if (const auto& found = scene_.findings().smooth) {
      for (const FixedPoint& fixed : found->fixed_points)
        nearest = std::min(nearest, size_of(fixed.w));
    }
    const auto& analysed = scene_.analysis.findings.smooth;
    // Nothing lies beyond the runs' reach, so it needs less of a margin.
    const double reach = analysed ? 0.87 * size_of(analysed->reach) : 0;
    return std::max(
        {start, nearest < 30 * (1 + start) ? nearest : 0, reach < 100 * (1 + start) ? reach : 0});
  }

  const Bounds& bounds() const { return scene_.game().as<SmoothSpec>().losses.bounds; }
  bool is_bounded() const {
    return bounds().any() &&
           !(bounds().low(variables_).array().isInf() && bounds().high(variables_).array().isInf())
                .all();
  }

  /// Gestures are rounded to about a thousandth of the window.
  double grain() const { return std::pow(10, std::floor(std::log10(reach_)) - 3); }

  const Scene& scene_;
  std::vector<Index> variables_;
  Eigen::Vector3d centre_ = Eigen::Vector3d::Zero();
  double reach_;
};

/// The direction of descent, the rule's adjustment to it, and their sum, tip to tail.
Readout arrows_at(const Scene& scene, const Portrait& portrait, const Plot& plot, Point pointer) {
  if (!plot.box().contains(pointer)) return {};
  const Point q = (pointer - plot.box().low).cwiseQuotient(plot.box().size());
  const auto& arrows = portrait.field_job<Arrows>({portrait.field_view(), {q.x(), 1 - q.y(), 0}});
  Readout readout{{{fmt::format("({}, {}) = {}", plot.x().label, plot.y().label,
                                tuple_text(plot.values(pointer)))}}};
  if (!arrows.reported) return readout;
  const Point field(arrows.field.x(), -arrows.field.y());
  const Point sum(arrows.rule.x(), -arrows.rule.y());
  const float longest = std::max(field.norm(), sum.norm());
  const float scale = 0.3F * plot.box().width() / (0.7F + longest);
  if (!std::isfinite(longest)) return readout;

  Figure drawn;
  const Colour colour = scene.theme.series(scene.scenario.focus());
  draw_arrow(drawn, pointer, pointer + scale * field, {scene.theme.ink, 2});
  readout.lines.push_back({"the field, −ξ", scene.theme.ink});
  if ((sum - field).norm() > 1e-4F * longest) {
    draw_arrow(drawn, pointer + scale * field, pointer + scale * sum,
               {scene.theme.series(scene.count() + 1), 2});
    draw_arrow(drawn, pointer, pointer + scale * sum, {colour, 2.8F});
    readout.lines.push_back({"the adjustment", scene.theme.series(scene.count() + 1)});
    readout.lines.push_back(
        {fmt::format("their sum, under {}", rule_name(scene.scenario, scene.scenario.focus())),
         colour});
  }
  readout.marks = std::move(drawn.marks);
  readout.clear_of = sum + field;
  return readout;
}

}  // namespace

std::vector<Index> shown_variables(const Scenario& scenario, Index count) {
  const auto& names = scenario.game().as<SmoothSpec>().variables;
  std::vector<Index> shown;
  const auto add = [&](Index variable) {
    if (variable < std::ssize(names) && std::ssize(shown) < count &&
        !std::ranges::contains(shown, variable))
      shown.push_back(variable);
  };
  for (const std::string& name : scenario.view().axes)
    add(std::ranges::find(names, name) - names.begin());
  for (Index variable = 0; variable < count + 3; ++variable) add(variable);
  return shown;
}

Figure plane_figure(const Scene& scene, Point size) {
  const Viewport window(scene, 2);
  Figure figure{size};
  Box area = figure.bounds();
  draw_legend_beside(figure, scene.theme, window.legend(), area);
  Axis across = window.axis(0);
  const Plot plot(area, across, window.axis(1), true);
  const Box box = plot.box();
  const Portrait portrait =
      window.portrait({.axes = Vector3f(box.width(), -box.height(), 1).asDiagonal(),
                       .origin = {box.low.x(), box.high.y(), 0},
                       .outline = box.corners(),
                       .clip = box});
  portrait.draw_field(figure);
  window.cover_outside_bounds(figure, plot);
  window.draw(figure, portrait);
  figure.add(Stroke{closed(box.inset(-0.5F).corners()), {scene.theme.faint}});
  if (scene.game().size() > 2 && box.width() > 240)
    across.label += ", with the other variables at the start";
  Plot(area, across, window.axis(1), true).draw_axes(figure, scene.theme, false);

  figure.probe = [&scene, portrait, plot](Point pointer) {
    return arrows_at(scene, portrait, plot, pointer);
  };
  figure.drag = [window, plot](Json& scenario, Point moved) {
    window.write(scenario, plot.values(plot.box().centre() - moved), window.reach());
  };
  figure.zoom = [window, plot](Json& scenario, Point about, double factor) {
    window.write(scenario, plot.values(about) + (window.centre() - plot.values(about)) / factor,
                 window.reach() / factor);
  };
  return figure;
}

Figure space_figure(const Scene& scene, Point size) {
  const Viewport window(scene, 3);
  const Camera camera(scene.scenario);
  Figure figure{size};
  Box area = figure.bounds();
  draw_legend_beside(figure, scene.theme, window.legend(), area);
  const Eigen::Matrix3f axes = area.size().minCoeff() / 1.62F * camera.axes();
  const Portrait portrait =
      window.portrait({.axes = axes,
                       .origin = Vector3f(area.centre().x(), area.centre().y(), 0) -
                                 axes * Vector3f::Constant(0.5F),
                       .clip = area});

  std::vector<Label> labels;
  for (int k = 0; k < 3; ++k) {
    for (int edge = 0; edge < 4; ++edge) {
      const Vector3f from =
          (edge % 2) * Vector3f::Unit((k + 1) % 3) + (edge / 2) * Vector3f::Unit((k + 2) % 3);
      figure.add(Stroke{{portrait.place(from), portrait.place(from + Vector3f::Unit(k))},
                        {scene.theme.faint.faded(0.55)}});
    }
    const Point centre = portrait.place(Vector3f::Constant(0.5F));
    const Point tip = portrait.place(Vector3f::Constant(0.5F) + Vector3f::Unit(k) / 2);
    draw_arrow(figure, 2 * centre - tip, tip, {scene.theme.muted, 1.1F});
    labels.push_back(
        {fmt::format("{} = {}", window.axis(k).label, number_text(window.axis(k).range.high)),
         tip + (tip - centre).normalized().cwiseProduct(Point(22, 12)), kCentred, scene.theme.ink,
         size.y() > 300 ? TextStyle::body : TextStyle::small});
  }
  portrait.draw_field(figure);
  window.draw(figure, portrait);
  for (const Label& label : labels) draw_backed(figure, scene.theme, label);
  figure.click = nullptr;
  camera.mount(figure);
  figure.probe = [&scene](Point /*pointer*/) {
    Readout readout;
    for (Index run = 0; run < scene.count(); ++run) {
      const Vector& w = scene.frame(run).portrayal.state;
      if (w.size() > 0)
        readout.lines.push_back(
            {tuple_text(w(shown_variables(scene.scenario, 3))), scene.theme.series(run)});
    }
    return readout;
  };
  return figure;
}

}  // namespace saddle
