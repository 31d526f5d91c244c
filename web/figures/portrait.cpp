#include "web/figures/portrait.h"

#include <format>

#include "engine/jobs/reports.h"
#include "engine/simulation/observer.h"
#include "web/figures/tracer.h"

namespace saddle {
namespace {

using Eigen::Vector3f;

Colour basin_colour(const Scene& scene, int basin) {
  if (basin == kNoEnd) return scene.theme.card.mixed(scene.theme.faint, 0.12);
  const Colour hue =
      basin == kOtherEnds ? scene.theme.muted : scene.theme.series(basin + scene.count());
  return scene.theme.card.mixed(hue, 0.24);
}

/// By name where everybody plays one strategy, and otherwise in numbers.
std::string end_text(const GameSpec& game, const Vector& x) {
  return game.kind != Kind::smooth && x.squaredNorm() == game.count()
             ? profile_text(game, state_json(game, x))
             : tuple_text(x);
}

}  // namespace

Vector state_from(const Json& entries) {
  std::vector<double> values;
  for (const Json& player : entries) {
    for (const Json& entry : player) values.push_back(number_from(entry));
  }
  return Vector::Map(values.data(), std::ssize(values));
}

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
  Vector x = scene_.scenario.start().x;
  Vector3f seen = layout_.axes * coordinates_of(x);
  seen.head<2>() = point - layout_.origin.head<2>();
  const Vector3f q = layout_.axes.inverse() * seen;
  for (Index k = 0; k < dimension(); ++k) {
    const Coordinate& coordinate = layout_.coordinates[k];
    x[coordinate.index] = coordinate.range.low + coordinate.range.width() * q[k];
  }
  return x;
}

const Packet& Portrait::field_job(Json spec, double goal) const {
  spec["rule"] = scene_.scenario.runs()[scene_.scenario.focus()];
  Json& window = spec["window"] = Json::array();
  for (const Coordinate& coordinate : layout_.coordinates)
    window.push_back({coordinate.index, coordinate.range.low, coordinate.range.high});
  const bool slice = scene_.scenario.kind() == Kind::smooth && dimension() < scene_.game().size();
  return scene_.jobs.request(spec, slice ? Needs::numbers : Needs::game, goal);
}

Legend Portrait::field_legend() const {
  if (!layout_.whole) return {};
  const Theme& theme = scene_.theme;
  const Json& shading = scene_.scenario.view("shading");
  const Json& contours = scene_.scenario.view("contours");
  Legend legend;
  if (shading == "speed" && dimension() == 2) {
    legend = {{"slow", theme.sequential(0.25), Symbol::square},
              {"fast", theme.sequential(1), Symbol::square}};
  }
  if (shading == "basins") {
    for (const Json& basin : field_job({{"job", "basins"}}).head.value("basins", Json::array())) {
      const int id = basin["id"];
      const std::string end = id == kNoEnd ? "never rests"
                              : id == kOtherEnds
                                  ? "elsewhere"
                                  : "to " + end_text(scene_.game(), vector_from(basin["end"]));
      legend.push_back({std::format("{:.0f}% {}", 100 * basin["share"].get<double>(), end),
                        basin_colour(scene_, id), Symbol::square});
    }
  }
  if (contours == "none" || dimension() != 2) return legend;
  const Packet& lines = field_job({{"job", "contours"}, {"of", contours}});
  const Json names = lines.head.value("names", Json::array());
  for (Index i = 0; i < std::ssize(names); ++i)
    legend.push_back(
        {names[i], contours == "losses" ? theme.series(i + scene_.count()) : theme.faint});
  if (is_done(lines) && names.empty())
    legend.push_back({"no conserved quantity is known", Colour()});
  return legend;
}

void Portrait::draw_field(Figure& figure) const {
  if (!layout_.whole) return;
  const Scenario& scenario = scene_.scenario;
  if (scenario.view("shading") == "speed" && dimension() == 2) {
    draw_lattice(figure, field_job({{"job", "speed"}}).table("speed"),
                 [&](float speed) { return scene_.theme.sequential(speed); });
  }
  if (scenario.view("shading") == "basins") draw_basins(figure);
  if (const Json& of = scenario.view("contours"); of != "none" && dimension() == 2) {
    const Packet& lines = field_job({{"job", "contours"}, {"of", of}});
    for (Index i = 0; i < std::ssize(lines.head.value("names", Json::array())); ++i) {
      const Colour colour = of == "losses" ? scene_.theme.series(i + scene_.count()).faded(0.55)
                                           : scene_.theme.muted.faded(0.5);
      draw_lines(figure, lines.table(numbered("lines", i)), {colour, 1.1F}, false);
    }
  }
  if (dimension() < 2) return;
  draw_particles(figure);
  if (scenario.view("streamlines")) {
    draw_lines(figure, field_job({{"job", "streamlines"}}).table("lines"),
               {scene_.theme.muted.faded(0.75), 1}, true);
  }
}

// The values lie on a square lattice from q = 0 to 1, at the centres of the picture's pixels.
void Portrait::draw_lattice(Figure& figure, const Table& values,
                            const std::function<Colour(float)>& colour) const {
  if (values.rows() < 2) return;
  std::vector<Colour> pixels(values.rows() * values.width());
  float last = kAbsent;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const float value = values.row(0)[i];
    pixels[i] = value == last ? pixels[i - 1] : colour(value);
    last = value;
  }
  const float half = 0.5F / static_cast<float>(values.rows() - 1);
  const Point corner = place({-half, -half, 0});
  figure.add(Picture{corner, place({1 + half, -half, 0}) - corner,
                     place({-half, 1 + half, 0}) - corner, layout_.outline, values.width(),
                     std::move(pixels)});
}

void Portrait::draw_basins(Figure& figure) const {
  const Packet& basins = field_job({{"job", "basins"}});
  draw_lattice(figure, basins.table("lattice"),
               [&](float id) { return basin_colour(scene_, static_cast<int>(id)); });
  const Table samples = basins.table("samples");
  for (Index i = 0; i < samples.rows(); ++i) {
    figure.add(Dots{{place(Vector3f::Map(samples.row(i)))},
                    basin_colour(scene_, static_cast<int>(samples(i, 3))),
                    dimension() == 1 ? 7.0F : 3.0F});
  }
  figure.progress = basins.head.value("progress", 0.0);
}

// A row of NaN ends each line.
void Portrait::draw_lines(Figure& figure, const Table& lines, Pen pen, bool arrows) const {
  Tracer tracer(figure, pen, layout_.clip);
  float until_arrow = 36;
  Point last = Point::Constant(kAbsent);
  for (Index row = 0; row < lines.rows(); ++row) {
    const Point point = place(Vector3f::Map(lines.row(row)));
    tracer.to(point);
    until_arrow = (point - last).allFinite() ? until_arrow - (point - last).norm() : 36;
    if (arrows && until_arrow < 0 && layout_.clip.inset(4).contains(point)) {
      draw_arrowhead(figure, point + 3 * (point - last).normalized(), point - last,
                     scene_.theme.muted, 7);
      until_arrow = 150;
    }
    last = point;
  }
}

void Portrait::draw_particles(Figure& figure) const {
  const Index count = scene_.scenario.view("particles");
  if (count == 0) return;
  const Table particles =
      field_job(
          {{"job", "particles"}, {"count", count}, {"inSteps", scene_.scenario.counts_steps()}},
          scene_.clock)
          .table("particles");
  // However many there are, and however large the figure, they lay down about the same ink.
  const float extent = layout_.axes.topLeftCorner<2, 2>().colwise().norm().maxCoeff();
  const float crowding =
      static_cast<float>(count) / (extent * extent) * (layout_.outline.size() == 3 ? 2.3F : 1);
  const bool plain = scene_.scenario.view("shading") == "none";
  const Colour colour =
      scene_.theme.series(scene_.scenario.focus()).mixed(scene_.theme.faint, plain ? 0.55 : 0.9);
  Streaks streaks{.pen = {colour.faded((scene_.theme.dark && plain ? 1.5F : 1) *
                                       std::clamp(0.028F / crowding, 0.06F, 0.42F)),
                          1.2F}};
  streaks.streaks.reserve(particles.rows());
  const Eigen::Matrix<float, 2, 3> axes = layout_.axes.topRows<2>();
  for (Index i = 0; i < particles.rows(); ++i) {
    const Point head = layout_.origin.head<2>() + axes * Vector3f::Map(particles.row(i));
    const Point motion = axes * Vector3f::Map(particles.row(i) + 3) / extent;
    const Point tail = head - motion * (24 / (1 + motion.norm()));
    if (layout_.clip.contains(head) && layout_.clip.contains(tail))
      streaks.streaks.push_back({head, tail, particles(i, 6)});
  }
  figure.add(std::move(streaks));
}

void Portrait::draw_trail(Figure& figure, const Table& trail, Pen pen) const {
  std::array<Index, 3> columns{};
  Eigen::Matrix<double, 2, 3> map = Eigen::Matrix<double, 2, 3>::Zero();
  Eigen::Vector2d origin = layout_.origin.head<2>().cast<double>();
  for (Index k = 0; k < dimension(); ++k) {
    const Coordinate& coordinate = layout_.coordinates[k];
    columns[k] = trail.column(coordinate.column);
    if (columns[k] < 0 || trail.rows() == 0) return;
    map.col(k) = layout_.axes.col(k).head<2>().cast<double>() / coordinate.range.width();
    origin -= coordinate.range.low * map.col(k);
  }
  const auto at = [&](Index row) -> Eigen::Vector2d {
    return origin + map * Eigen::Vector3d(trail(row, columns[0]), trail(row, columns[1]),
                                          trail(row, columns[2]));
  };
  const Index last = trail.rows() - 1;
  {
    Fading fading(3 * layout_.clip.size().minCoeff(), 0.45);
    Tracer tracer(figure, pen, layout_.clip);
    for (Index row = last; row >= 0; --row) tracer.to(at(row), fading.at(at(row)));
  }
  const Point head = at(last).cast<float>();
  if (layout_.clip.contains(head))
    draw_symbol(figure, scene_.theme, Symbol::dot, head, pen.colour, 1.5F + 1.7F * pen.width);
}

void Portrait::draw_orbits(Figure& figure) const {
  const Json starts = scene_.scenario.view().value("orbits", Json::array());
  for (Index k = 0; k < std::ssize(starts); ++k) {
    const Json spec{
        {"job", "orbit"}, {"part", k}, {"start", starts[k]}, {"focus", scene_.scenario.focus()}};
    const Colour colour = scene_.theme.series(scene_.scenario.focus());
    draw_trail(figure, scene_.jobs.request(spec, Needs::numbers, scene_.clock).table("trail"),
               {colour, 1.3F});
  }
  const float width = figure.size.minCoeff() > 300 ? 2.1F : 1.5F;
  for (Index run = scene_.count() - 1; run >= 0; --run)
    draw_trail(figure, scene_.runs[run]->table("trail"), {scene_.theme.series(run), width});
}

void Portrait::draw_start(Figure& figure, const std::string& name,
                          const std::function<Json(const Vector&)>& written) const {
  const Point at = place_state(scene_.scenario.start().x);
  if (layout_.clip.contains(at))
    draw_symbol(figure, scene_.theme, Symbol::start, at, scene_.theme.ink);
  if (!scene_.scenario.can_edit("start")) return;
  const auto inside = [clip = layout_.clip](Point point) {
    return Point(point.cwiseMax(clip.low).cwiseMin(clip.high));
  };
  figure.handles.push_back({name, "Start", inside(at), [=, *this](Json& scenario, Point to) {
                              scenario["start"] = written(state_at(inside(to)));
                            }});
  if (!layout_.whole) return;
  figure.click = [=, *this](Json& scenario, Point point) {
    const Json start = written(state_at(point));
    if ((place_state(state_from(start)) - point).norm() < 8 + (dimension() == 1 ? 1e4 : 0) &&
        layout_.clip.contains(point)) {
      scenario["view"]["orbits"].push_back(start);
    }
  };
}

}  // namespace saddle
