#include "web/figures/shared/portrait.h"

#include <fmt/format.h>

#include "engine/scenario/edits.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/basins.h"
#include "engine/studies/level_sets.h"
#include "engine/studies/particles.h"
#include "engine/studies/speeds.h"
#include "engine/studies/streamlines.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/tabulation.h"
#include "web/figures/shared/trail.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

using Eigen::Vector3f;

Colour basin_colour(const Scene& scene, int basin) {
  const Theme& theme = scene.theme;
  switch (basin) {
    case Basins::kNoEnd: return theme.card.mixed(theme.faint, 0.12);
    case Basins::kUndecided: return theme.card.mixed(theme.faint, 0.22);
    case Basins::kOtherEnds: return theme.card.mixed(theme.muted, 0.34);
    case Basins::kDiverged: return theme.card.mixed(theme.alarm, 0.12);
    default: return theme.card.mixed(theme.series(basin + scene.count()), 0.24);
  }
}

std::string fate_text(const GameSpec& game, const Basins::Basin& basin) {
  switch (basin.id) {
    case Basins::kNoEnd: return "never rests";
    case Basins::kUndecided: return "undecided";
    case Basins::kOtherEnds: return "rests elsewhere";
    case Basins::kDiverged: return "diverges";
    default:
      return "to " + (game.can.shares ? profile_text(game.as<ClassicalSpec>(), basin.end)
                                      : tuple_text(basin.end));
  }
}

struct Head {
  Point at;
  Colour colour;
};

/// Arrows at the edge of the view, toward the runs that are out of it. The last has a label, if
/// there is room. A run past the range of a float has no direction, and so no arrow.
void draw_ways_out(Figure& figure, const Theme& theme, Box view, const std::vector<Head>& heads) {
  const Point reach = view.inset(2).size() / 2;
  std::optional<Point> last;
  for (const auto& [at, colour] : heads) {
    if (view.contains(at)) continue;
    const Point away = at - view.centre();
    const Point out = away / away.cwiseQuotient(reach).cwiseAbs().maxCoeff();
    last = out.allFinite() ? out : last.value_or(Point(reach.x(), -reach.y()));
    if (!out.allFinite()) continue;
    draw_arrowhead(figure, view.centre() + out, out, theme.card, 14);
    draw_arrowhead(figure, view.centre() + out - 1.5F * out.normalized(), out, colour, 11);
  }
  if (!last || view.width() < 170) return;
  const bool on_left = last->x() < 0;
  const Point beside = view.centre() + *last + Point(on_left ? 18 : -18, 0);
  draw_backed(figure, theme,
              {"out of view", beside.cwiseMax(view.inset(10).low).cwiseMin(view.inset(10).high),
               on_left ? kLeftAligned : kRightAligned, theme.muted});
}

}  // namespace

Vector3f Portrait::coordinates_of(const Vector& x) const {
  Vector3f q = Vector3f::Zero();
  for (Index k = 0; k < dimension(); ++k) {
    const Coordinate& coordinate = layout_.coordinates[k];
    q[k] =
        static_cast<float>((x[coordinate.index] - coordinate.range.low) / coordinate.range.width());
  }
  return q;
}

Vector Portrait::state_at(Point point) const {
  Vector x = scene_.scenario.start();
  Vector3f seen = layout_.axes * coordinates_of(x);
  seen.head<2>() = point - layout_.origin.head<2>();
  const Vector3f q = layout_.axes.inverse() * seen;
  for (Index k = 0; k < dimension(); ++k) {
    const Coordinate& coordinate = layout_.coordinates[k];
    x[coordinate.index] = coordinate.range.low + coordinate.range.width() * q[k];
  }
  return x;
}

FieldView Portrait::field_view() const {
  FieldView view{scene_.phase().unchanging()};
  for (const Coordinate& coordinate : layout_.coordinates)
    view.window.push_back({coordinate.index, coordinate.range});
  return view;
}

Legend Portrait::field_legend() const {
  if (!layout_.whole) return {};
  const Theme& theme = scene_.theme;
  const ViewSpec& view = scene_.view();
  Legend legend;
  if (view.shading == Shading::speed && dimension() == 2)
    legend = {{"slow", theme.sequential(0.25), Symbol::square},
              {"fast", theme.sequential(1), Symbol::square}};
  if (scene_.scenario.focused_run().moran) legend.push_back({"the field is for N → ∞", Colour()});
  if (scene_.scenario.focused_run().next)
    legend.push_back(
        {"the field is that of " + phase_name(scene_.scenario, scene_.phase()), Colour()});
  if (view.shading == Shading::basins) {
    for (const Basins::Basin& basin : field_job<Basins>(field_view()).basins) {
      legend.push_back(
          {fmt::format("{:.0f}% {}", 100 * basin.share, fate_text(scene_.game(), basin)),
           basin_colour(scene_, basin.id), Symbol::square});
    }
  }
  if (view.contours == Contours::none || dimension() != 2) return legend;
  const auto& levels = field_job<LevelSets>({field_view(), view.contours});
  for (Index i = 0; i < std::ssize(levels.families); ++i)
    legend.push_back({levels.families[i].name, view.contours == Contours::losses
                                                   ? theme.series(i + scene_.count())
                                                   : theme.faint});
  if (levels.done && levels.families.empty())
    legend.push_back({"no conserved quantity is known", Colour()});
  return legend;
}

void Portrait::tabulate(Figure& figure, const std::string& series, const Vector3f& q,
                        const Records::Cells& more) const {
  if (!scene_.theme.tabulated) return;
  Records::Cells cells;
  for (Index k = 0; const auto& [column, index, range, remainder] : layout_.coordinates) {
    if (remainder)
      cells.push_back({coordinate_name(scene_.game(), remainder->column),
                       std::max(1 - q.segment(k, remainder->others).sum(), 0.0F)});
    cells.push_back({coordinate_name(scene_.game(), column),
                     static_cast<float>(range.low + range.width() * q[k++])});
  }
  cells.append_range(more);
  figure.numbers.add(series, cells);
}

// Half of a triangle's lattice lies outside it.
void Portrait::tabulate_lattice(Figure& figure, const std::string& series,
                                const Eigen::MatrixXf& values,
                                const std::function<Records::Cell(float)>& cell) const {
  const Index side = scene_.theme.tabulated ? values.rows() : 0;
  for (Index k = 0; k < side * side; ++k) {
    const Eigen::Vector3i at(k % side, k / side, 0);
    if (layout_.outline.size() != 3 || at.sum() < side)
      tabulate(figure, series, at.cast<float>() / static_cast<float>(side - 1), {cell(values(k))});
  }
}

void Portrait::draw_field(Figure& figure) const {
  if (!layout_.whole) return;
  const ViewSpec& view = scene_.view();
  if (view.shading == Shading::speed && dimension() == 2) {
    const Eigen::MatrixXf& speeds = field_job<Speeds>(field_view()).values;
    draw_lattice(figure, speeds, [&](float speed) { return scene_.theme.sequential(speed); });
    tabulate_lattice(figure, "speed", speeds,
                     [](float speed) { return Records::Cell{"shade", speed}; });
  }
  if (view.shading == Shading::basins) draw_basins(figure);
  if (view.contours != Contours::none && dimension() == 2) {
    for (Index i = 0;
         const auto& family : field_job<LevelSets>({field_view(), view.contours}).families) {
      const Colour colour = view.contours == Contours::losses
                                ? scene_.theme.series(i++ + scene_.count()).faded(0.55)
                                : scene_.theme.muted.faded(0.5);
      draw_lines(figure, family.name, family.lines, {colour, 1.1F}, false);
    }
  }
  if (dimension() < 2) return;
  draw_particles(figure);
  if (view.streamlines)
    draw_lines(figure, "streamline", field_job<Streamlines>(field_view()).lines,
               {scene_.theme.muted.faded(0.75), 1}, true);
}

// The values lie on a square lattice from q = 0 to 1, at the centres of the picture's pixels.
void Portrait::draw_lattice(Figure& figure, const Eigen::MatrixXf& values,
                            const std::function<Colour(float)>& colour) const {
  if (values.rows() < 2) return;
  std::vector<Colour> pixels(values.size());
  float last = kAbsent;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const float value = values(static_cast<Index>(i));
    pixels[i] = value == last ? pixels[i - 1] : colour(value);
    last = value;
  }
  const float half = 0.5F / static_cast<float>(values.rows() - 1);
  const Point corner = place({-half, -half, 0});
  figure.add(Picture{corner, place({1 + half, -half, 0}) - corner,
                     place({-half, 1 + half, 0}) - corner, layout_.outline, values.rows(),
                     std::move(pixels)});
}

void Portrait::draw_basins(Figure& figure) const {
  const auto& basins = field_job<Basins>(field_view());
  draw_lattice(figure, basins.lattice.cast<float>(),
               [&](float id) { return basin_colour(scene_, static_cast<int>(id)); });
  const auto outcome = [&](int id) {
    const auto listed = std::ranges::find(basins.basins, id, &Basins::Basin::id);
    return Records::Cell{
        "outcome", fate_text(scene_.game(), listed != basins.basins.end()
                                                ? *listed
                                                : Basins::Basin{id < 0 ? id : Basins::kOtherEnds})};
  };
  tabulate_lattice(figure, "basins", basins.lattice.cast<float>(),
                   [&](float id) { return outcome(static_cast<int>(id)); });
  for (const auto& [point, id] : basins.samples) {
    figure.add(Dots{{place(point)}, basin_colour(scene_, id), dimension() == 1 ? 7.0F : 3.0F});
    if (scene_.theme.tabulated) tabulate(figure, "basins", point, {outcome(id)});
  }
  figure.progress = basins.progress.value_or(0);
}

void Portrait::draw_lines(Figure& figure, const std::string& name,
                          const std::vector<RegionLine>& lines, Pen pen, bool arrows) const {
  for (const RegionLine& line : lines) {
    Tracer tracer(figure, pen, layout_.clip);
    float until_arrow = 36;
    for (Point last = place(line.front()); const Vector3f& q : line) {
      const Point point = place(q);
      tracer.to(point);
      if (scene_.theme.tabulated)
        tabulate(figure, name, q, {{"line", static_cast<double>(&line - lines.data() + 1)}});
      until_arrow -= (point - last).norm();
      if (arrows && until_arrow < 0 && layout_.clip.inset(4).contains(point)) {
        draw_arrowhead(figure, point + 3 * (point - last).normalized(), point - last,
                       scene_.theme.muted, 7);
        until_arrow = 150;
      }
      last = point;
    }
  }
}

void Portrait::draw_particles(Figure& figure) const {
  const Index count = scene_.view().particles;
  if (count == 0) return;
  const auto& particles =
      field_job<Particles>({field_view(), count, scene_.scenario.counts_steps()}, scene_.clock);
  // Particles are fainter the more densely they lie, so that the picture is about equally dark.
  const float extent = layout_.axes.topLeftCorner<2, 2>().colwise().norm().maxCoeff();
  const float crowding =
      static_cast<float>(count) / (extent * extent) * (layout_.outline.size() == 3 ? 2.3F : 1);
  const bool plain = scene_.view().shading == Shading::none;
  const Colour colour =
      scene_.theme.series(scene_.scenario.focus()).mixed(scene_.theme.faint, plain ? 0.55 : 0.9);
  Streaks streaks{.pen = {colour.faded((scene_.theme.dark && plain ? 1.5F : 1) *
                                       std::clamp(0.028F / crowding, 0.06F, 0.42F)),
                          1.2F}};
  streaks.streaks.reserve(particles.points.cols());
  const Eigen::Matrix<float, 2, 3> axes = layout_.axes.topRows<2>();
  for (Index i = 0; i < particles.points.cols(); ++i) {
    const Point head = layout_.origin.head<2>() + axes * particles.points.col(i);
    const Point motion = axes * particles.velocities.col(i) / extent;
    const Point tail = head - motion * (24 / (1 + motion.norm()));
    if (layout_.clip.contains(head) && layout_.clip.contains(tail))
      streaks.streaks.push_back({head, tail, particles.opacities[i]});
  }
  figure.add(std::move(streaks));
}

std::optional<Point> Portrait::draw_orbit(Figure& figure, const std::string& name,
                                          const Trail& trail, Pen pen) const {
  Columns columns;
  Projection projection{.clip = layout_.clip};
  projection.origin.head<2>() = layout_.origin.head<2>().cast<double>();
  for (Index k = 0; k < dimension(); ++k) {
    const Coordinate& coordinate = layout_.coordinates[k];
    if (coordinate.remainder) columns.push_back(coordinate.remainder->column);
    projection.columns[k] = trail.line.column(columns.emplace_back(coordinate.column));
    if (projection.columns[k] < 0 || trail.line.rows() == 0) return std::nullopt;
    projection.map.col(k).head<2>() =
        layout_.axes.col(k).head<2>().cast<double>() / coordinate.range.width();
    projection.origin -= coordinate.range.low * projection.map.col(k);
  }
  tabulate_trail(figure, scene_, name, trail, columns);
  draw_trail(figure, trail, projection, pen, {3 * layout_.clip.size().minCoeff(), 0.45},
             scene_.theme.trail_length);
  const Point head = projection.at(trail.line, trail.line.rows() - 1).head<2>().cast<float>();
  if (layout_.clip.contains(head))
    draw_symbol(figure, scene_.theme, Symbol::dot, head, pen.colour, 1.5F + 1.7F * pen.width);
  return head;
}

void Portrait::draw_orbits(Figure& figure) const {
  const std::vector<Json>& starts = scene_.view().orbits;
  const Index focus = scene_.scenario.focus();
  for (Index k = 0; k < std::ssize(starts); ++k) {
    const auto& orbit =
        scene_.jobs.request<Orbit>({focus, starts[k]}, Needs::numbers, {scene_.clock, k});
    draw_orbit(figure, fmt::format("added orbit {}", k + 1), orbit.trail,
               {scene_.theme.series(focus), 1.3F});
  }
  const float width = figure.size.minCoeff() > 300 ? 2.1F : 1.5F;
  std::vector<Head> heads;
  for (Index run = scene_.count() - 1; run >= 0; --run) {
    const Pen pen{scene_.theme.series(run), width};
    if (const auto head =
            draw_orbit(figure, run_name(scene_.scenario, run), scene_.frame(run).trail, pen))
      heads.emplace_back(*head, pen.colour);
  }
  draw_ways_out(figure, scene_.theme, layout_.clip, heads);
}

void Portrait::draw_start(Figure& figure, const std::string& name,
                          const std::function<Json(const Vector&)>& written) const {
  const Point at = place_state(scene_.scenario.start());
  if (layout_.clip.contains(at))
    draw_symbol(figure, scene_.theme, Symbol::start, at, scene_.theme.ink);
  if (!scene_.scenario.can_edit(Part::start)) return;
  const auto inside = [clip = layout_.clip](Point point) {
    return Point(point.cwiseMax(clip.low).cwiseMin(clip.high));
  };
  figure.handles.push_back({name, "Start", inside(at), [=, *this](Json& scenario, Point to) {
                              set_start(scenario, written(state_at(inside(to))));
                            }});
  if (!layout_.whole) return;
  figure.click = [=, *this](Json& scenario, Point point) {
    const Json start = written(state_at(point));
    const Vector x = scene_.game().read_start(Node(start, ""), scene_.scenario.parameters(), 0).x;
    if ((place_state(x) - point).norm() < 8 + (dimension() == 1 ? 1e4 : 0) &&
        layout_.clip.contains(point)) {
      add_orbit(scenario, start);
    }
  };
}

}  // namespace saddle
