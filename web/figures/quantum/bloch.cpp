#include "web/figures/quantum/bloch.h"

#include <fmt/format.h>

#include <numbers>

#include "engine/families/strategic/quantum_spec.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/edits.h"
#include "web/figures/shared/camera.h"
#include "web/figures/shared/run_charts.h"
#include "web/figures/shared/tabulation.h"
#include "web/figures/shared/trail.h"
#include "web/plot/drawing.h"
#include "web/plot/legend.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

using Eigen::Vector3f;

/// One qubit of one player, in a box of the figure.
class Sphere {
 public:
  Sphere(const Scene& scene, int player, int qubit, Box cell)
      : scene_(scene),
        camera_(scene.scenario),
        player_(player),
        qubit_(qubit),
        dimension_(scene.game().as<StrategicSpec>().dimensions[player]),
        half_width_(cell.width() / 2) {
    const float margin = std::clamp(0.075F * cell.size().minCoeff(), 17.0F, 30.0F);
    radius_ = std::max(std::min(cell.width() / 2 - (cell.width() > 250 ? 32 : 7),
                                (cell.height() - 22) / 2 - margin),
                       4.0F);
    centre_ = cell.centre() - Point(0, 11);
    caption_ = centre_ + Point(0, radius_ + margin + 11);
  }

  void draw(Figure& figure) const {
    const Theme& theme = scene_.theme;
    figure.add(Ball{centre_, radius_, theme.card.mixed(theme.accent, theme.dark ? 0.11 : 0),
                    theme.card.mixed(theme.accent, theme.dark ? 0.015 : 0.085)});
    draw_wire(figure);
    draw_axes(figure);
    for (Index run = scene_.count() - 1; run >= 0; --run) draw_orbit(figure, run);
    if (const Vector equilibrium = scene_.findings().reference(); equilibrium.size() > 0) {
      draw_symbol(figure, theme, Symbol::diamond, place(bloch_of(equilibrium)), theme.ink,
                  marker());
    }
    if (scene_.scenario.uses_start()) draw_start(figure);
    for (Index run = scene_.count() - 1; run >= 0; --run) draw_state(figure, run);
    figure.add(Label{title(), caption_, kCentred, theme.ink,
                     radius_ > 50 ? TextStyle::strong : TextStyle::small});
  }

  void read(Point pointer, Readout& readout) const {
    if ((pointer - centre_).norm() > radius_) return;
    readout.lines.push_back({title() + ": (x, y, z)"});
    for (Index run = 0; run < scene_.count(); ++run) {
      const auto state = latest(run, "");
      if (!state) continue;
      readout.lines.push_back({fmt::format("{}, length {}", tuple_text(state->cast<double>()),
                                           number_text(state->norm())),
                               scene_.theme.series(run)});
    }
  }

 private:
  std::string title() const {
    const std::string name = fitted(scene_.game().players[player_], 2 * radius_, TextStyle::strong);
    return dimension_ == 2 ? name : fmt::format("{}, qubit {}", name, qubit_ + 1);
  }
  float marker() const { return std::clamp(radius_ / 30, 3.0F, 5.0F); }
  Point place(const Vector3f& bloch) const { return centre_ + radius_ * camera_(bloch).head<2>(); }
  Vector3f bloch_of(const Vector& x) const {
    return bloch_vector(scene_.game().slices[player_].of(x), dimension_, qubit_).cast<float>();
  }
  Index x_column(const Table& table, std::string_view prefix) const {
    return table.column(std::string(prefix) + QuantumSpec::bloch_column(player_, qubit_, 0));
  }

  std::optional<Vector3f> latest(Index run, std::string_view prefix) const {
    const Table& series = scene_.frame(run).series;
    const Index x = x_column(series, prefix);
    return x < 0 ? std::nullopt
                 : std::optional<Vector3f>(Vector3f::Map(series.row(series.rows() - 1) + x));
  }

  // Circles of latitude and longitude, fainter behind.
  void draw_wire(Figure& figure) const {
    const auto ring = [&](const Vector3f& centre, const Vector3f& u, const Vector3f& v,
                          double strength) {
      Stroke stroke{.pen = {scene_.theme.faint.faded(strength)}};
      for (const Point& unit : closed(circle(Point::Zero(), radius_))) {
        const Vector3f point = centre + (unit.x() * u + unit.y() * v) / radius_;
        stroke.points.push_back(place(point));
        stroke.opacity.push_back(std::clamp(0.65F + 3 * camera_(point).z(), 0.3F, 1.0F));
      }
      figure.add(std::move(stroke));
    };
    const Vector3f x = Vector3f::UnitX();
    const Vector3f y = Vector3f::UnitY();
    const Vector3f z = Vector3f::UnitZ();
    ring(Vector3f::Zero(), x, y, 0.85);
    for (const Vector3f& across : {x, y}) ring(Vector3f::Zero(), across, z, 0.5);
    const float half = std::numbers::sqrt2_v<float> / 2;
    for (const float side : {-half, half}) ring(side * z, half * x, half * y, 0.25);
    figure.add(Stroke{closed(circle(centre_, radius_)), {scene_.theme.faint, 1.2F}});
  }

  void draw_axes(Figure& figure) const {
    static constexpr std::array<std::array<const char*, 2>, 3> names{
        {{"|+⟩", "|−⟩"}, {"|+i⟩", "|−i⟩"}, {"|0⟩", "|1⟩"}}};
    const Theme& theme = scene_.theme;
    const TextStyle type = radius_ > 90 ? TextStyle::body : TextStyle::small;
    for (int axis = 0; axis < 3; ++axis) {
      const Vector3f unit = Vector3f::Unit(axis);
      figure.add(Stroke{{place(-unit), centre_}, {theme.faint.faded(0.6), 1, true}});
      draw_arrow(figure, centre_, place(unit), {theme.faint, 1});
      const Point outward = camera_(unit).head<2>().normalized();
      if (radius_ < 36 && axis < 2) continue;
      for (int end = 0; end < (radius_ > 90 || (axis == 2 && radius_ > 36) ? 2 : 1); ++end) {
        const float sign = end == 0 ? 1 : -1;
        const bool behind = camera_(sign * unit).z() < -0.5F;
        // A name near the rim goes outside it, if there is room.
        const float reach = camera_(unit).head<2>().norm();
        Point spot =
            radius_ * (reach > 0.8F ? 1 : reach) * outward + outward.cwiseProduct(Point(16, 11));
        if (std::abs(spot.x()) > half_width_ - 11)
          spot = Point(std::copysign(radius_ - 16, spot.x()), spot.y() + 8);
        figure.add(Label{names[axis][end], centre_ + sign * spot, kCentred,
                         behind ? theme.faint : theme.muted, type});
      }
      if (radius_ > 90)
        figure.add(Label{std::string(1, "xyz"[axis]),
                         place(0.88F * unit) + 9 * Point(-outward.y(), outward.x()), kCentred,
                         theme.faint});
    }
  }

  void draw_orbit(Figure& figure, Index run) const {
    const Trail& trail = scene_.frame(run).trail;
    const Index x = x_column(trail.line, "");
    if (x < 0) return;
    const Projection projection{
        {x, x + 1, x + 2},
        (Vector3f(radius_, radius_, 1).asDiagonal() * camera_.axes()).cast<double>(),
        {centre_.x(), centre_.y(), 0},
        figure.bounds()};
    draw_trail(figure, trail, projection,
               {scene_.theme.series(run), std::clamp(radius_ / 80, 1.2F, 2.1F)},
               {11 * radius_, 0.13}, scene_.theme.trail_length);
  }

  void draw_state(Figure& figure, Index run) const {
    const Colour colour = scene_.theme.series(run);
    if (const auto average = latest(run, column::kAverage))
      draw_symbol(figure, scene_.theme, Symbol::ring, place(*average), colour, marker() - 1);
    const auto state = latest(run, "");
    if (!state) return;
    const Point tip = place(*state);
    if ((tip - centre_).norm() > 2 * marker()) {
      draw_arrow(figure, centre_, tip - marker() * (tip - centre_).normalized(),
                 {colour, std::clamp(radius_ / 70, 1.4F, 2.4F)});
    }
    draw_symbol(figure, scene_.theme, Symbol::dot, tip, colour, marker());
  }

  // A drag moves the start in the plane of the screen, and keeps it just inside the ball.
  void draw_start(Figure& figure) const {
    const Vector3f start = bloch_of(scene_.scenario.start());
    draw_symbol(figure, scene_.theme, Symbol::start, place(start), scene_.theme.ink, marker());
    if (dimension_ != 2 || !scene_.scenario.can_edit(Part::start)) return;
    const auto move = [*this, depth = camera_(start).z()](Json& scenario, Point to) {
      Vector3f seen;
      seen << (to - centre_) / radius_, depth;
      seen *= std::min(1.0F, 0.99F / seen.norm());
      set_player_start(
          scenario, player_,
          to_list((camera_.axes().transpose() * seen).cast<double>().unaryExpr(&three_decimals)));
    };
    figure.handles.push_back(
        {fmt::format("start.{}", player_), title() + "'s start", place(start), move});
  }

  const Scene& scene_;
  Camera camera_;
  int player_;
  int qubit_;
  Index dimension_;
  Point centre_;
  Point caption_;
  float half_width_;
  float radius_;
};

/// Names the players whose states are not made of qubits. Empty if there are none.
std::string without_spheres(const GameSpec& game) {
  std::string names;
  for (int player = 0; player < game.count(); ++player) {
    const Index n = game.as<StrategicSpec>().dimensions[player];
    if (qubits_in(n) == 0)
      names +=
          fmt::format("{}{} (dimension {})", names.empty() ? "" : ", ", game.players[player], n);
  }
  return names.empty() ? "" : fmt::format("No sphere for {}: see Density matrices", names);
}

void tabulate_orbits(Figure& figure, const Scene& scene) {
  Columns columns;
  for (const Coordinate& coordinate : scene.game().coordinates())
    columns.push_back(coordinate.column);
  for (Index run = 0; run < scene.count(); ++run)
    tabulate_trail(figure, scene, run_label(scene, run), scene.frame(run).trail, columns);
}

}  // namespace

Figure bloch_figure(const Scene& scene, Point size) {
  Figure figure{size};
  Box area = figure.bounds();
  Legend legend = run_legend(scene);
  const std::size_t runs = legend.size();
  if (scene.scenario.uses_start()) legend.push_back({"start", scene.theme.ink, Symbol::start});
  if (scene.findings().equilibrium() != nullptr)
    legend.push_back({"equilibrium", scene.theme.ink, Symbol::diamond});
  legend.push_back({"time average", scene.theme.muted, Symbol::ring});
  if (size.y() < 200) legend.resize(runs);
  draw_legend(figure, scene.theme, legend, area);
  if (scene.theme.tabulated) tabulate_orbits(figure, scene);

  if (const std::string note = without_spheres(scene.game()); !note.empty())
    figure.add(Label{fitted(note, area.width(), TextStyle::small), area.cut_bottom(18).centre(),
                     kCentred, scene.theme.muted});
  std::vector<std::pair<int, int>> qubits;
  for (int player = 0; player < scene.game().count(); ++player) {
    for (int qubit = 0; qubit < qubits_in(scene.game().as<StrategicSpec>().dimensions[player]);
         ++qubit)
      qubits.emplace_back(player, qubit);
  }
  std::vector<Sphere> spheres;
  for (const Box& cell : cells(area, std::ssize(qubits), 0.95F)) {
    const auto [player, qubit] = qubits[spheres.size()];
    spheres.emplace_back(scene, player, qubit, cell).draw(figure);
  }
  Camera(scene.scenario).mount(figure);
  figure.probe = [spheres](Point pointer) {
    Readout readout;
    for (const Sphere& sphere : spheres) sphere.read(pointer, readout);
    return readout;
  };
  return figure;
}

}  // namespace saddle
