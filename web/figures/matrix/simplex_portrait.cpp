#include "web/figures/matrix/simplex_portrait.h"

#include <fmt/format.h>

#include "engine/families/strategic/classical_spec.h"
#include "engine/studies/speeds.h"
#include "web/figures/matrix/landmarks.h"
#include "web/figures/shared/camera.h"
#include "web/figures/shared/portrait.h"
#include "web/figures/shared/run_charts.h"
#include "web/figures/shared/spread.h"
#include "web/plot/plot.h"

namespace saddle {
namespace {

using Eigen::Vector3f;

/// The product of some players' simplices: its corners are their pure strategy profiles.
class Shape {
 public:
  Shape(const Scene& scene, std::vector<int> players)
      : scene_(scene), players_(std::move(players)), corners_{{Vector3f::Zero()}} {
    // Column k is the edge from a regular simplex's first corner to its (k + 1)th.
    const Eigen::Matrix3f regular{
        {1, 0.5F, 0.5F}, {0, 0.8660254F, 0.28867513F}, {0, 0, 0.81649658F}};
    for (const int player : players_) {
      const Slice own = scene.game().slices[player];
      const Index first = std::ssize(coordinates_);
      edges_.block(first, first, own.size - 1, own.size - 1) =
          regular.topLeftCorner(own.size - 1, own.size - 1);
      for (Index s = 1; s < own.size; ++s)
        coordinates_.push_back({StrategicSpec::share_column(player, s), own.begin + s});
      if (own.size > 1)
        coordinates_[first].remainder = {StrategicSpec::share_column(player, 0), own.size - 1};
      add_corners(player, first);
    }
  }

  bool solid() const { return coordinates_.size() == 3; }

  Portrait fit(Box area, bool whole) const {
    const Eigen::Matrix3f view =
        solid() ? Camera(scene_.scenario).axes() : Eigen::Matrix3f(Vector3f(1, -1, 1).asDiagonal());
    const Eigen::Matrix3f axes = view * edges_;
    Eigen::Matrix3Xf seen(3, corners_.size());
    for (Index i = 0; i < seen.cols(); ++i) seen.col(i) = axes * corners_[i].q;
    // A solid is fitted by its radius, so that it keeps its size as it turns.
    const Vector3f middle =
        solid() ? Vector3f(seen.rowwise().mean())
                : Vector3f((seen.rowwise().minCoeff() + seen.rowwise().maxCoeff()) / 2);
    seen.colwise() -= middle;
    const Point extent = solid() ? Point::Constant((corners_.size() == 4 ? 1.95F : 1.8F) *
                                                   seen.colwise().norm().maxCoeff())
                                 : Point(2 * seen.topRows<2>().rowwise().maxCoeff());
    const Box room = area.inset(std::min(48.0F, 0.1F * area.width()), 24,
                                std::min(48.0F, 0.1F * area.width()), 24);
    const float scale =
        std::max(room.size().cwiseQuotient(extent.cwiseMax(1e-3F)).minCoeff(), 1.0F);

    Portrait::Layout layout{coordinates_,
                            scale * axes,
                            Vector3f(room.centre().x(), room.centre().y(), 0) - scale * middle,
                            {},
                            area,
                            whole};
    if (coordinates_.size() == 1) layout.origin.y() = area.high.y() - 30;
    for (const Corner& corner : corners_)
      layout.outline.emplace_back((layout.origin + layout.axes * corner.q).head<2>());
    if (layout.outline.size() == 4) std::swap(layout.outline[2], layout.outline[3]);
    if (coordinates_.size() != 2) layout.outline.clear();
    return {scene_, layout};
  }

  void draw_edges(Figure& figure, const Portrait& portrait) const {
    for (const Corner& a : corners_) {
      for (const Corner& b : corners_) {
        const auto differing = std::ranges::count_if(
            players_, [&](int player) { return a.strategies[player] != b.strategies[player]; });
        if (&a < &b && differing == 1)
          figure.add(
              Stroke{{portrait.place(a.q), portrait.place(b.q)}, {scene_.theme.muted, 1.3F}});
      }
    }
  }

  void draw_labels(Figure& figure, const Portrait& portrait) const {
    const Box area = portrait.layout().clip;
    const TextStyle type = area.size().minCoeff() > 240 ? TextStyle::strong : TextStyle::small;
    Point middle = Point::Zero();
    for (const Corner& corner : corners_) middle += portrait.place(corner.q) / corners_.size();
    for (const Corner& corner : corners_) {
      const std::string text = fitted(corner.label, area.width() / 2.3F, type);
      const Point at = portrait.place(corner.q);
      const float half = text_width(text, type) / 2 + 2;
      const Point spot(
          std::clamp(at.x() + (solid() ? 0.6F * half * (at - middle).normalized().x() : 0),
                     area.low.x() + half, std::max(area.high.x(), area.low.x() + 2 * half) - half),
          std::clamp(at.y() + (at.y() < middle.y() - 1 ? -15.0F : 16.0F), area.low.y() + 8,
                     std::max(area.high.y(), area.low.y() + 16) - 8));
      figure.add(Label{text, spot, kCentred, scene_.theme.ink, type});
    }
  }

  /// A start with these players' shares taken from x, whose first shares are not yet filled in.
  Json written(Vector x) const {
    Json start = scene_.scenario.written_start();
    for (const int player : players_)
      start[player] =
          rounded_shares(shares(x, player).cwiseMax(0) / shares(x, player).cwiseMax(0).sum());
    return start;
  }

  void read(const Portrait& portrait, Point pointer, Readout& readout) const {
    Vector x = portrait.state_at(pointer);
    if (solid() || !portrait.layout().clip.contains(pointer)) return;
    if (std::ranges::any_of(players_, [&](int player) { return shares(x, player).minCoeff() < 0; }))
      return;
    for (const int player : players_) {
      const std::string owner =
          scene_.game().count() > 1 ? scene_.game().players[player] + ": " : "";
      for (Index s = 0; s < shares(x, player).size(); ++s) {
        readout.lines.push_back({fmt::format(
            "{}{} {:.1f}%", owner, scene_.game().as<ClassicalSpec>().strategies[player][s],
            100 * shares(x, player)[s])});
      }
    }
  }

 private:
  struct Corner {
    Vector3f q;
    std::string label;
    std::array<Index, kMaxPlayers> strategies{};
  };

  void add_corners(int player, Index first_axis) {
    const auto& names = scene_.game().as<ClassicalSpec>().strategies[player];
    std::vector<Corner> grown;
    for (const Corner& corner : corners_) {
      for (Index s = 0; s < std::ssize(names); ++s) {
        Corner& next = grown.emplace_back(corner);
        if (s > 0) next.q[first_axis + s - 1] = 1;
        next.label += (corner.label.empty() ? "" : ", ") + names[s];
        next.strategies[player] = s;
      }
    }
    corners_ = std::move(grown);
  }

  Eigen::VectorBlock<Vector> shares(Vector& x, int player) const {
    auto own = scene_.game().slices[player].of(x);
    own[0] = 1 - own.tail(own.size() - 1).sum();
    return own;
  }

  const Scene& scene_;
  std::vector<int> players_;
  std::vector<Portrait::Coordinate> coordinates_;
  std::vector<Corner> corners_;
  Eigen::Matrix3f edges_ = Eigen::Matrix3f::Identity();
};

/// A line has room above it for the rate of change of the second share.
void draw_rate(Figure& figure, const Scene& scene, const Portrait& portrait) {
  const Eigen::MatrixXf& rates = portrait.field_job<Speeds>(portrait.field_view()).values;
  const Point left = portrait.place(Vector3f::Zero());
  const Point right = portrait.place(Vector3f::UnitX());
  const Box graph{{left.x(), portrait.layout().clip.low.y() + 22}, right - Point(0, 28)};
  if (rates.rows() < 2 || graph.height() < 20) return;
  const float largest = std::max(rates.cwiseAbs().maxCoeff(), 1e-30F);
  const Colour colour = scene.theme.series(scene.scenario.focus());
  Stroke curve{.pen = {colour, 2}};
  for (Index i = 0; i < rates.rows(); ++i) {
    const float x =
        left.x() + graph.width() * static_cast<float>(i) / static_cast<float>(rates.rows() - 1);
    curve.points.emplace_back(x, graph.centre().y() - rates(i, 0) / largest * graph.height() / 2);
    portrait.tabulate(figure, "rate of movement", Vector3f::UnitX() * i / (rates.rows() - 1),
                      {{"rate", rates(i, 0)}});
    const Point heading(std::copysign(1.0F, rates(i, 0)), 0);
    if (i % 12 == 6 && std::abs(rates(i, 0)) > 0.02F * largest)
      draw_arrowhead(figure, Point(x, left.y()) + 5 * heading, heading, scene.theme.muted, 10);
  }
  figure.add(Stroke{{{left.x(), graph.centre().y()}, {right.x(), graph.centre().y()}},
                    {scene.theme.faint, 1, true}});
  figure.add(Label{"0", {left.x() - 6, graph.centre().y()}, kRightAligned, scene.theme.muted});
  figure.add(
      Label{fmt::format("rate{}, up to ±{}", graph.width() > 240 ? " of movement to the right" : "",
                        number_text(largest)),
            graph.low - Point(0, 12), kLeftAligned, scene.theme.muted});
  figure.add(std::move(curve));
}

Legend paths_legend(const Scene& scene) {
  Legend legend;
  for (Index run = 0; run < scene.count(); ++run) {
    const bool random = scene.scenario.runs()[run].is_random();
    legend.push_back(
        {run_label(scene, run) +
             (random ? fmt::format(": {} paths", count_text(path_count(scene, run))) : ""),
         scene.theme.series(run), random ? Symbol::dot : Symbol::line});
  }
  return legend;
}

void draw_paths(Figure& figure, const Scene& scene, const Portrait& portrait) {
  for (Index run = 0; run < scene.count(); ++run) {
    if (!scene.scenario.runs()[run].is_random()) {
      portrait.draw_orbit(figure, run_label(scene, run), scene.frame(run).trail,
                          {scene.theme.series(run), 1.5F});
      continue;
    }
    Dots dots{{}, scene.theme.series(run).faded(0.5), figure.size.y() > 300 ? 2.4F : 1.4F};
    const std::string name = run_label(scene, run);
    for (const auto& state : paths_of(scene, run).states.colwise()) {
      const Vector x = state.cast<double>();
      dots.points.push_back(portrait.place_state(x));
      portrait.tabulate_state(figure, name, x);
    }
    figure.add(std::move(dots));
  }
}

/// If it is `scattered`, the many paths of each random run take the place of the field and the
/// trails.
Figure simplex_figure(const Scene& scene, Point size, bool scattered) {
  const GameSpec& game = scene.game();
  const bool whole = game.freedom() <= 3;
  std::vector<std::vector<int>> groups;
  for (int player = 0; player < game.count(); ++player) {
    if (!whole && game.slices[player].size == 1) continue;
    if (!whole || groups.empty()) groups.emplace_back();
    groups.back().push_back(player);
  }

  Figure figure{size};
  Box area = figure.bounds();
  const Landmarks landmarks(scene, whole && !scattered);
  Legend legend = scattered ? paths_legend(scene) : run_legend(scene);
  legend.push_back({"start", scene.theme.ink, Symbol::start});
  if (!scattered) legend.append_range(Shape(scene, groups[0]).fit(area, whole).field_legend());
  legend.append_range(landmarks.legend());
  (whole && game.freedom() > 1 ? draw_legend_beside : draw_legend)(figure, scene.theme, legend,
                                                                   area);

  std::vector<std::pair<Shape, Portrait>> parts;
  for (Box cell : cells(area, std::ssize(groups), 1.1F)) {
    const Shape shape(scene, groups[parts.size()]);
    if (!whole)
      cell = Box::around(
          cell.centre(),
          cell.size().cwiseMin(0.82F * cell.width() + 60).cwiseMax(Point(cell.width(), 0)));
    std::string caption;
    for (const int player : groups[parts.size()])
      caption += (caption.empty() ? "" : ", ") + game.players[player];
    if (game.count() > 1) {
      figure.add(
          Label{fitted(whole ? "Corners: " + caption : caption, cell.width(), TextStyle::body),
                cell.cut_bottom(20).centre(), kCentred, scene.theme.muted,
                size.y() > 300 ? TextStyle::body : TextStyle::small});
    }
    const Portrait portrait = shape.fit(cell, whole);
    if (!scattered) portrait.draw_field(figure);
    if (whole && portrait.dimension() == 1) draw_rate(figure, scene, portrait);
    shape.draw_edges(figure, portrait);
    landmarks.draw(figure, portrait);
    if (scattered) draw_paths(figure, scene, portrait);
    else portrait.draw_orbits(figure);
    portrait.draw_start(figure, fmt::format("start.{}", parts.size()),
                        [shape](const Vector& x) { return shape.written(x); });
    shape.draw_labels(figure, portrait);
    if (shape.solid()) Camera(scene.scenario).mount(figure);
    parts.emplace_back(shape, portrait);
  }
  figure.probe = [parts](Point pointer) {
    Readout readout;
    for (const auto& [shape, portrait] : parts) shape.read(portrait, pointer, readout);
    return readout;
  };
  return figure;
}

}  // namespace

bool has_simplex_portrait(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  return game.can.shares && game.freedom() > 0 &&
         std::ranges::max(game.as<StrategicSpec>().dimensions) <= 4;
}

Figure portrait_figure(const Scene& scene, Point size) {
  return simplex_figure(scene, size, false);
}

Figure paths_figure(const Scene& scene, Point size) { return simplex_figure(scene, size, true); }

}  // namespace saddle
