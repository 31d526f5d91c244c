#include "web/figures/matrix/joint_play_figures.h"

#include <fmt/format.h>

#include "engine/families/strategic/classical_spec.h"
#include "engine/studies/joint_play.h"
#include "web/figures/shared/run_charts.h"
#include "web/figures/shared/strategic_charts.h"

namespace saddle {
namespace {

/// Names the rows and columns that have room, and returns the box that is left for the cells.
Box draw_headings(Figure& figure, const Scene& scene, Box area) {
  const auto& game = scene.game().as<ClassicalSpec>();
  const Theme& theme = scene.theme;
  float widest = 0;
  for (const std::string& name : game.strategies[0])
    widest = std::max(widest, text_width(name, TextStyle::small));
  widest = std::min(widest, area.width() / 4);
  area = area.inset(widest + 30, 38, 8, 6);
  const Point counts(game.dimensions[1], game.dimensions[0]);
  const Point cell = area.size().cwiseQuotient(counts).cwiseMin(Point(150, 110)).cwiseMax(0.1F);
  const Box table = Box::around(area.centre(), cell.cwiseProduct(counts));
  for (float k = 0.5; const std::string& name : game.strategies[0]) {
    const Point at(table.low.x() - 6, table.low.y() + k++ * cell.y());
    if (cell.y() > 13)
      figure.add(Label{fitted(name, widest + 1, TextStyle::small), at, kRightAligned, theme.ink});
  }
  for (float k = 0.5; const std::string& name : game.strategies[1]) {
    const Point at(table.low.x() + k++ * cell.x(), table.low.y() - 10);
    if (cell.x() > 18)
      figure.add(Label{fitted(name, cell.x() - 2, TextStyle::small), at, kCentred, theme.ink});
  }
  figure.add(Label{fitted(game.players[0], table.height(), TextStyle::small),
                   {table.low.x() - widest - 20, table.centre().y()},
                   kCentred,
                   theme.muted,
                   TextStyle::small,
                   true});
  figure.add(Label{fitted(game.players[1], table.width(), TextStyle::small),
                   {table.centre().x(), table.low.y() - 28},
                   kCentred,
                   theme.muted});
  return table;
}

std::string percent_text(double share) {
  return fmt::format("{:.1f}%", 100 * std::max(share, 0.0));
}

}  // namespace

Figure joint_play_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const auto& game = scene.game().as<ClassicalSpec>();
  const Index run = scene.scenario.focus();
  const auto& play = scene.jobs.request<JointPlayStudy>({run}, Needs::numbers, {scene.clock});
  const Matrix& shares = play.distribution;
  Figure figure{size};
  if (shares.size() == 0) return figure;
  if (theme.tabulated)
    tabulate_matrix(figure.numbers, run_label(scene, run), shares.rows(), shares.cols(),
                    [&](Index i, Index j) {
                      return Records::Cells{{game.players[0], game.strategies[0][i]},
                                            {game.players[1], game.strategies[1][j]},
                                            {"share of the play", shares(i, j)}};
                    });
  Box area = figure.bounds();
  draw_legend(
      figure, theme,
      {{run_label(scene, run), theme.series(run), Symbol::square},
       {"gap to a coarse correlated equilibrium: " + number_text(play.coarse_gap, 2), Colour()}},
      area);
  const Box table = draw_headings(figure, scene, area);
  const Point cell = table.size().cwiseQuotient(Point(shares.cols(), shares.rows()));
  std::vector<Colour> pixels;
  std::vector<Label> labels;
  for (Index i = shares.rows() - 1; i >= 0; --i) {
    for (Index j = 0; j < shares.cols(); ++j) {
      pixels.push_back(theme.well.mixed(theme.series(run),
                                        0.6 * std::max(shares(i, j), 0.0) / shares.maxCoeff()));
      if (cell.x() > 38 && cell.y() > 14)
        labels.push_back({percent_text(shares(i, j)),
                          table.low + cell.cwiseProduct(Point(j + 0.5, i + 0.5)), kCentred,
                          theme.ink, cell.minCoeff() > 50 ? TextStyle::body : TextStyle::small});
    }
  }
  figure.add(picture_in(table, shares.cols(), std::move(pixels), false));
  figure.marks.append_range(labels);
  figure.probe = [table, cell, shares, &game](Point pointer) {
    if (!table.inset(0.01F).contains(pointer)) return Readout();
    const Eigen::Vector2i at = (pointer - table.low).cwiseQuotient(cell).cast<int>();
    return Readout{
        {{game.strategies[0][at.y()] + ", " + game.strategies[1][at.x()]},
         {percent_text(shares(at.y(), at.x())) + " of the play"},
         {percent_text(shares.row(at.y()).sum() * shares.col(at.x()).sum()) + " if independent"}}};
  };
  return figure;
}

Figure coarse_gap_figure(const Scene& scene, Point size) {
  return regrets_chart(
             scene, {"greatest mean regret", {0, kAbsent}},
             [](double a, double b) { return std::max(a, b); }, true)
      .figure(scene.theme, size);
}

}  // namespace saddle
