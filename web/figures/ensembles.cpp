#include <format>

#include "engine/jobs/reports.h"
#include "engine/math/decompositions.h"
#include "web/figures/catalogue.h"
#include "web/figures/chart.h"
#include "web/figures/plane.h"

// Many noisy paths of one run, against what the linearised rule predicts.
namespace saddle {
namespace {

/// The paths are split into as many blocks on any machine, so that their sums are the same.
constexpr Index kBlocks = 8;

struct Ensemble {
  Index run = -1;
  Index paths = 0;
  std::vector<Index> variables;
  std::vector<const Packet*> blocks;

  explicit Ensemble(const Scene& scene)
      : paths(scene.scenario.view("paths")), variables(shown_variables(scene.scenario, 2)) {
    for (Index k = scene.count() - 1; k >= 0; --k) {
      if (scene.scenario.runs()[k].contains("noise") && run != scene.scenario.focus()) run = k;
    }
    for (Index block = 0; block < kBlocks && run >= 0; ++block) {
      const Index first = block * paths / kBlocks;
      blocks.push_back(&scene.jobs.request({{"job", "ensemble"},
                                            {"part", block},
                                            {"focus", run},
                                            {"first", first},
                                            {"count", (block + 1) * paths / kBlocks - first},
                                            {"axes", {variables.front(), variables.back()}}},
                                           Needs::numbers, scene.clock));
    }
  }
};

Figure without_noise(const Scene& scene, Point size) {
  return message(scene, size,
                 "Give a run noise, under More settings, to see many of its paths at once.");
}

/// The points two standard deviations from a centre.
std::vector<Eigen::Vector2d> ellipse(const Eigen::Vector2d& centre, const Matrix& covariance) {
  const Eigen::Matrix2d root = square_root(covariance);
  std::vector<Eigen::Vector2d> points;
  for (const Point& point : closed(circle(Point::Zero(), 200)))
    points.emplace_back(centre + root * point.cast<double>() / 100);
  return points;
}

}  // namespace

Figure ensemble_figure(const Scene& scene, Point size) {
  const Ensemble ensemble(scene);
  if (ensemble.run < 0) return without_noise(scene, size);
  const Json& head = ensemble.blocks[0]->head;
  if (!head.contains("centre")) return Figure{size};
  const Eigen::Vector2d centre = vector_from(head["centre"]);
  Series cloud{std::format("{} paths at step {}", count_text(static_cast<double>(ensemble.paths)),
                           count_text(head["steps"])),
               scene.theme.series(ensemble.run).faded(0.45), Symbol::dot,
               size.y() > 300 ? 1.6F : 1};
  for (const Packet* block : ensemble.blocks)
    cloud.points.append_range(points_of(block->table("points")));
  const auto points = Eigen::Matrix2Xd::Map(cloud.points[0].data(), 2, std::ssize(cloud.points));
  const Eigen::Vector2d mean = points.rowwise().mean();
  const Eigen::Matrix2Xd deviations = points.colwise() - mean;
  const Matrix measured = deviations.lazyProduct(deviations.transpose()) /
                          std::max<double>(1, static_cast<double>(points.cols() - 1));

  const Matrix predicted = matrix_from(head.value("stationary", Json::array()));
  const double start =
      (scene.scenario.start().x(std::array{ensemble.variables.front(), ensemble.variables.back()}) -
       centre)
          .cwiseAbs()
          .maxCoeff();
  const double reach = std::max(
      {1.2 * start,
       predicted.size() > 0 ? 4 * std::sqrt(predicted.diagonal().maxCoeff()) : 2 * start, 1e-9});
  const auto axis = [&](Index variable, double middle) {
    return Axis{scene.game().smooth().variables()[variable], {middle - reach, middle + reach}};
  };
  Chart chart{axis(ensemble.variables.front(), centre.x()),
              axis(ensemble.variables.back(), centre.y()),
              {cloud}};
  chart.square = true;
  if (predicted.size() > 0)
    chart.add("predicted at rest, 2σ", scene.theme.ink, Symbol::line, 2).points =
        ellipse(centre, predicted);
  if (measured.allFinite())
    chart.add("measured, 2σ", scene.theme.series(ensemble.run + 1), Symbol::dashes, 2).points =
        ellipse(mean, measured);
  return chart.figure(scene.theme, size);
}

Figure mean_square_figure(const Scene& scene, Point size) {
  const Ensemble ensemble(scene);
  if (ensemble.run < 0) return without_noise(scene, size);
  const Table first = ensemble.blocks[0]->table("logs");
  const auto curve = [&](Index column) {
    std::vector<Eigen::Vector2d> points;
    for (Index row = 0; row < first.rows(); ++row)
      points.emplace_back(first(row, 0), std::pow(10.0, first(row, column)));
    return points;
  };
  const double last_step =
      scene.horizon / (scene.scenario.counts_steps()
                           ? 1
                           : scene.scenario.runs()[ensemble.run]["step"].get<double>());
  Chart chart{{.label = "step",
               .range = {0, std::min<double>(last_step, kMaxEnsembleSteps)},
               .whole = true},
              {.label = "squared distance", .log = true}};
  for (Index column = 3; column < first.width(); ++column) {
    chart
        .add(column == 3 ? "single paths" : "", scene.theme.series(ensemble.run).faded(0.5),
             Symbol::line, 1)
        .points = curve(column);
  }
  Series& mean =
      chart.add(std::format("mean of {}", count_text(static_cast<double>(ensemble.paths))),
                scene.theme.series(ensemble.run + 1), Symbol::line, 2.4F);
  Index rows = first.rows();
  for (const Packet* block : ensemble.blocks) rows = std::min(rows, block->table("logs").rows());
  for (Index row = 0; row < rows; ++row) mean.points.emplace_back(first(row, 0), 0);
  for (const Packet* block : ensemble.blocks) {
    const Table logs = block->table("logs");
    for (Index row = 0; row < std::ssize(mean.points); ++row)
      mean.points[row].y() += std::pow(10.0, logs(row, 1)) / static_cast<double>(ensemble.paths);
  }
  if (first.rows() > 0 && !std::isnan(first(0, 2)))
    chart.add("predicted mean", scene.theme.ink, Symbol::dashes, 1.6F).points = curve(2);
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
