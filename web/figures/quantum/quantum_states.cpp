#include "web/figures/quantum/quantum_states.h"

#include <fmt/format.h>

#include <numbers>

#include "engine/math/hermitian.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/chart.h"

// The players' states, where they are larger than a sphere can show.
namespace saddle {
namespace {

/// Positive is blue and negative orange, as in other signed figures; +i is green and −i purple.
Colour phase_colour(const Theme& theme, double angle) {
  const std::array stops{theme.series(0), theme.series(2), theme.series(1), theme.series(3)};
  const double turn = std::fmod(angle / (std::numbers::pi / 2) + 4, 4);
  const auto stop = static_cast<std::size_t>(turn);
  return stops[stop % 4].mixed(stops[(stop + 1) % 4], turn - std::floor(turn));
}

std::string basis_label(Index state, Index n) {
  return qubits_in(n) > 0 ? fmt::format("{:0{}b}", state, qubits_in(n)) : std::to_string(state);
}

/// A Hinton diagram: each entry's area is its size, and its colour its phase.
Box draw_density(Figure& figure, const Theme& theme, const ComplexMatrix& state, Box cell) {
  const Index n = state.rows();
  const float label_width = text_width(basis_label(n - 1, n), TextStyle::small);
  const bool labelled = (cell.size().minCoeff() - 40) / static_cast<float>(n) > label_width + 4;
  if (labelled) cell = cell.inset(label_width + 6, 16, 0, 0);
  const Box box = Box::around(cell.centre(), Point::Constant(cell.size().minCoeff() - 10));
  const float side = box.width() / static_cast<float>(n);
  const double largest = state.cwiseAbs().maxCoeff();
  figure.add(Polygon{box.corners(), theme.well.faded(0.45)});
  for (Index i = 0; i < n; ++i) {
    const float middle = (static_cast<float>(i) + 0.5F) * side;
    for (Index j = 0; j < n; ++j) {
      const auto size =
          static_cast<float>(0.92 * side * std::sqrt(std::abs(state(i, j)) / largest));
      const Point centre = box.low + Point((static_cast<float>(j) + 0.5F) * side, middle);
      if (size > 0.6F)
        figure.add(Polygon{Box::around(centre, {size, size}).corners(),
                           phase_colour(theme, std::arg(state(i, j)))});
    }
    if (!labelled) continue;
    figure.add(Label{basis_label(i, n), box.low + Point(-5, middle), kRightAligned, theme.muted});
    figure.add(Label{basis_label(i, n), box.low + Point(middle, -9), kCentred, theme.muted});
  }
  return box;
}

/// A trail's points, broken where steps are skipped, and where a move is far longer than the one
/// beside it. That is a jump: another eigenvector has come nearest to the first basis state.
std::vector<Eigen::Vector2d> unbroken_stretches(const Table& line, std::string_view x,
                                                std::string_view y) {
  const std::vector<Eigen::Vector2d> all = Series().with(line, x, y).points;
  const auto move = [&](Index row) {
    return row > 0 && row < std::ssize(all) ? (all[row] - all[row - 1]).norm() : kInfinity;
  };
  std::vector<Eigen::Vector2d> points;
  for (Index row = 0; row < std::ssize(all); ++row) {
    const bool joined = row > 0 && line(row, 0) <= line(row - 1, 0) + 1 &&
                        move(row) <= 2 * std::min(move(row - 1), move(row + 1)) + 0.005;
    if (!joined) points.emplace_back(kAbsent, kAbsent);
    points.push_back(all[row]);
  }
  return points;
}

}  // namespace

Figure density_matrices_figure(const Scene& scene, Point size) {
  const Vector& x = scene.focused().portrayal.state;
  const Theme& theme = scene.theme;
  Figure figure{size};
  if (x.size() == 0) return figure;
  Box area = figure.bounds();
  Legend legend;
  for (const char* phase : {"positive", "+i", "negative", "−i"}) {
    legend.push_back(
        {phase, phase_colour(theme, static_cast<double>(legend.size()) * std::numbers::pi / 2),
         Symbol::square});
  }
  draw_legend(figure, theme, legend, area);

  std::vector<std::pair<Box, ComplexMatrix>> drawn;
  for (Box cell : cells(area, scene.game().count())) {
    const std::size_t player = drawn.size();
    const ComplexMatrix matrix = matrix_of(scene.game().slices[player].of(x));
    const Box box = draw_density(figure, theme, matrix, cell.inset(0, 0, 0, 22));
    const std::string caption =
        box.width() > 170 ? fmt::format("{}: area is size, up to {}", scene.game().players[player],
                                        number_text(matrix.cwiseAbs().maxCoeff(), 2))
                          : scene.game().players[player];
    figure.add(Label{fitted(caption, cell.width(), TextStyle::body),
                     {box.centre().x(), box.high.y() + 14},
                     kCentred,
                     theme.ink,
                     box.width() > 220 ? TextStyle::body : TextStyle::small});
    drawn.emplace_back(box, matrix);
    if (!theme.tabulated) continue;
    tabulate_matrix(figure.numbers, scene.game().players[player], matrix.rows(), matrix.cols(),
                    [&](Index i, Index j) {
                      return Records::Cells{{"row", basis_label(i, matrix.rows())},
                                            {"column", basis_label(j, matrix.rows())},
                                            {"real", matrix(i, j).real()},
                                            {"imaginary", matrix(i, j).imag()}};
                    });
  }
  figure.probe = [drawn](Point pointer) {
    Readout readout;
    for (const auto& [box, matrix] : drawn) {
      if (!box.inset(0.5F).contains(pointer)) continue;
      const Eigen::Vector2i at = ((pointer - box.low) / box.width() * matrix.rows()).cast<int>();
      readout.lines.push_back(
          {fmt::format("⟨{}|ρ|{}⟩ = {}", basis_label(at.y(), matrix.rows()),
                       basis_label(at.x(), matrix.rows()), complex_text(matrix(at.y(), at.x())))});
    }
    return readout;
  };
  return figure;
}

Figure spectrum_figure(const Scene& scene, Point size) {
  const auto largest =
      static_cast<double>(std::ranges::max(scene.game().as<StrategicSpec>().dimensions));
  Chart chart{{.label = "rank", .range = {0.5, largest + 0.5}, .whole = true},
              {"eigenvalue", {0, kAbsent}}};
  for (int player = 0; player < scene.game().count(); ++player) {
    const auto& spectra = scene.focused().portrayal.spectra;
    const Eigen::VectorXf spectrum = spectra.empty() ? Eigen::VectorXf() : spectra[player];
    const Colour colour = scene.theme.series(player + scene.count());
    std::vector<Eigen::Vector2d> points;
    for (Index k = 0; k < spectrum.size(); ++k)
      points.emplace_back(k + 1, spectrum[spectrum.size() - 1 - k]);
    chart.add("", colour.faded(0.5), Symbol::line, 1.2F).points = points;
    chart.add(scene.game().players[player], colour, Symbol::dot, largest > 8 ? 2.5F : 4).points =
        points;
  }
  return chart.figure(scene.theme, size);
}

Figure eigenvalue_plane_figure(const Scene& scene, Point size) {
  const auto axis = [&](int player) {
    return Axis{scene.game().players[player] + (size.y() > 300 ? "'s first eigenvalue" : ""),
                {0, 1}};
  };
  const std::string across = numbered(column::kFirstEigenvalue, 0);
  const std::string up = numbered(column::kFirstEigenvalue, 1);
  Chart chart{axis(0), axis(1)};
  chart.square = true;
  for (Index run = 0; run < scene.count(); ++run) {
    chart.add("", scene.theme.series(run).faded(0.4), Symbol::dot, 0.8F)
        .named(run_label(scene, run) + ", sampled")
        .with(scene.frame(run).series, across, up);
    chart.add(run_label(scene, run), scene.theme.series(run), Symbol::line, 1.4F).points =
        unbroken_stretches(scene.frame(run).trail.line, across, up);
  }
  for (Index run = 0; run < scene.count(); ++run) {
    const Table& trail = scene.frame(run).trail.line;
    chart.add("", scene.theme.series(run), Symbol::dot, 4).points = {
        {trail.last(across), trail.last(up)}};
  }
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
