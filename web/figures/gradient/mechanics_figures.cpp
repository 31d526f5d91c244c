#include "web/figures/gradient/mechanics_figures.h"

#include <fmt/format.h>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/studies/mechanics.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/chart.h"

// What a smooth game and a rule are like where the run in focus now is.
namespace saddle {
namespace {

const Reported<LocalMechanics>& mechanics_at_clock(const Scene& scene) {
  return scene.jobs.request<LocalMechanics>({scene.scenario.focus()}, Needs::numbers,
                                            {scene.clock});
}

void draw_matrix(Figure& figure, const Theme& theme, const Eigen::MatrixXf& matrix, float largest,
                 Box box) {
  std::vector<Colour> pixels;
  for (const float entry : matrix.colwise().reverse().transpose().reshaped()) {
    pixels.push_back(
        theme.diverging(0.8 * std::copysign(std::sqrt(std::abs(entry) / largest), entry)));
  }
  figure.add(picture_in(box, matrix.cols(), pixels, false));
  figure.add(Stroke{closed(box.corners()), {theme.faint}});
  const float side = box.width() / static_cast<float>(matrix.rows());
  for (Index k = 0; k < matrix.size() && side > 30; ++k) {
    const Point at =
        box.low + side * (Eigen::Vector2i(k / matrix.rows(), k % matrix.rows()).cast<float>() +
                          Point(0.5F, 0.5F));
    const float entry = std::abs(matrix(k)) > 1e-6F * largest ? matrix(k) : 0;
    figure.add(Label{number_text(entry, side > 50 ? 3 : 2), at, kCentred, theme.ink,
                     side > 60 ? TextStyle::body : TextStyle::small});
  }
}

void tabulate_entries(Figure& figure, const Scene& scene, const std::string& name,
                      const Eigen::MatrixXf& matrix) {
  const auto& names = scene.game().as<SmoothSpec>().variables;
  tabulate_matrix(figure.numbers, name, matrix.rows(), matrix.cols(), [&](Index i, Index j) {
    return Records::Cells{{"row", names[i]}, {"column", names[j]}, {"entry", matrix(i, j)}};
  });
}

}  // namespace

Figure decomposition_figure(const Scene& scene, Point size) {
  const auto& mechanics = mechanics_at_clock(scene);
  const Eigen::MatrixXf& j = mechanics.jacobian;
  if (j.size() == 0)
    return message(scene.theme, size, mechanics.done ? "The Jacobian is not finite here." : "");
  const Theme& theme = scene.theme;
  if (!j.allFinite()) return message(scene.theme, size, "The Jacobian is too large to show here.");
  const std::array<Eigen::MatrixXf, 3> matrices{j, (j + j.transpose()) / 2,
                                                (j - j.transpose()) / 2};
  const float largest = std::max(j.cwiseAbs().maxCoeff(), 1e-30F);

  Figure figure{size};
  Box area = figure.bounds();
  draw_colour_key(
      figure, theme, area, number_text(-largest, 2), number_text(largest, 2), [&](double share) {
        return theme.diverging(0.8 *
                               std::copysign(std::sqrt(std::abs(2 * share - 1)), share - 0.5));
      });
  const TextStyle type = size.x() > 500 ? TextStyle::body : TextStyle::small;
  const float side = std::min((area.width() - 44) / 3, area.height() - 66);
  const Point middle = area.centre() - Point(0, 8);
  const std::string verdict =
      fmt::format("{} here: ‖S‖ = {}, ‖A‖ = {}", name_of(mechanics.mechanics),
                  number_text(matrices[1].norm()), number_text(matrices[2].norm()));
  figure.add(Label{static_cast<char>(std::toupper(verdict[0])) + verdict.substr(1),
                   middle + Point(0, side / 2 + 24), kCentred, theme.ink, type});
  std::array<Box, 3> boxes;
  for (int k = 0; k < 3; ++k) {
    const Point centre = middle + Point(static_cast<float>(k - 1) * (side + 18), 0);
    draw_matrix(figure, theme, matrices[k], largest, boxes[k] = Box::around(centre, {side, side}));
    const std::array names{"J", size.x() > 500 ? "S, potential" : "S",
                           size.x() > 500 ? "A, Hamiltonian" : "A"};
    figure.add(
        Label{names[k], centre - Point(0, side / 2 + 11), kCentred, theme.ink, TextStyle::strong});
    if (theme.tabulated) tabulate_entries(figure, scene, std::string(1, "JSA"[k]), matrices[k]);
    if (k > 0)
      figure.add(Label{k == 1 ? "=" : "+", centre - Point(side / 2 + 9, 0), kCentred, theme.ink,
                       TextStyle::body});
  }
  figure.probe = [boxes, matrices, names = scene.game().as<SmoothSpec>().variables](Point pointer) {
    Readout readout;
    for (int k = 0; k < 3; ++k) {
      if (!boxes[k].inset(0.5F).contains(pointer)) continue;
      const Eigen::Vector2i at =
          ((pointer - boxes[k].low) / boxes[k].width() * matrices[k].rows()).cast<int>();
      readout.lines.push_back(
          {fmt::format("{}, row {}, column {}: {}", "JSA"[k], names[at.y()], names[at.x()],
                       number_text(matrices[k](at.y(), at.x()), 5))});
    }
    return readout;
  };
  return figure;
}

Figure multipliers_figure(const Scene& scene, Point size) {
  const auto& mechanics = mechanics_at_clock(scene);
  const Index focus = scene.scenario.focus();
  if (mechanics.eigenvalues.empty()) {
    return message(
        scene.theme, size,
        mechanics.done
            ? "This step is not linear here, as under RMSProp and Adam, so it has no eigenvalues."
            : "");
  }
  const bool stepped = mechanics.radius.has_value();
  Series values{phase_name(scene.scenario, scene.phase()), scene.theme.series(focus), Symbol::dot,
                4};
  double reach = stepped ? 1 : 1e-9;
  for (const auto& point : values.with(mechanics.eigenvalues).points)
    reach = std::max(reach, std::min(point.norm(), 1e30));
  reach = 1.15 * std::exp2(std::ceil(2 * std::log2(reach) - 0.2) / 2);
  values.label += stepped ? ": radius " + number_text(*mechanics.radius, 5)
                  : scene.scenario.focused_run().is_plain_flow() ? ": rates, of −J"
                                                                 : ": rates";

  Chart chart{{"real part", {-reach, reach}}, {"imaginary", {-reach, reach}}};
  chart.square = true;
  Series& edge = chart.add(stepped ? "stable inside" : "stable to the left", scene.theme.muted,
                           Symbol::line, 1.2F);
  edge.points = {{0, -reach}, {0, reach}};
  if (stepped) edge.points.clear();
  for (const Point& point : stepped ? closed(circle(Point::Zero(), 200)) : Points())
    edge.points.emplace_back(point.cast<double>() / 200);
  if (scene.theme.tabulated) chart.series.clear();
  chart.series.push_back(values);
  return chart.figure(scene.theme, size);
}

Figure field_norm_figure(const Scene& scene, Point size) {
  return residual_chart(scene, column::kFieldNorm, "‖ξ‖").figure(scene.theme, size);
}

Figure losses_figure(const Scene& scene, Point size) {
  Chart chart{focus_axis(scene, size, false), {"loss"}};
  for (int player = 0; player < scene.game().count(); ++player) {
    chart
        .add(scene.game().players[player], scene.theme.series(player + scene.count()), Symbol::line,
             1.4F)
        .with(scene.focused().series, scene.clock_column(), numbered(column::kLoss, player));
  }
  return chart.figure(scene.theme, size);
}

Figure variables_figure(const Scene& scene, Point size) {
  const std::vector<Coordinate> all = scene.game().coordinates();
  if (all.size() == 1)
    return run_chart(scene, all[0].column, {all[0].name}).figure(scene.theme, size);
  Chart chart{focus_axis(scene, size, false), {"value"}};
  for (Index k = 0; k < std::min<Index>(std::ssize(all), 32); ++k) {
    chart.add(all[k].name, scene.theme.series(k + scene.count()), Symbol::line, 1.4F)
        .with(scene.focused().series, scene.clock_column(), all[k].column);
  }
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
