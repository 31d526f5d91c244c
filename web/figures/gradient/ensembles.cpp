#include "web/figures/gradient/ensembles.h"

#include <fmt/format.h>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/math/decompositions.h"
#include "engine/scenario/timeline.h"
#include "engine/studies/ensemble.h"
#include "web/figures/gradient/plane.h"
#include "web/plot/chart.h"

// Many noisy paths of one run, against what the linearised rule predicts.
namespace saddle {
namespace {

/// The paths are split into as many blocks on any machine, so that their sums are the same.
constexpr Index kBlocks = 8;

struct Blocks {
  Index run = -1;
  Index paths = 0;
  std::vector<Index> variables;
  std::vector<const Reported<Ensemble>*> blocks;

  explicit Blocks(const Scene& scene)
      : paths(scene.view().paths), variables(shown_variables(scene.scenario, 2)) {
    for (Index k = scene.count() - 1; k >= 0; --k) {
      if (scene.scenario.runs()[k].noise && run != scene.scenario.focus()) run = k;
    }
    for (Index block = 0; block < kBlocks && run >= 0; ++block) {
      const Index first = block * paths / kBlocks;
      const Index count = (block + 1) * paths / kBlocks - first;
      blocks.push_back(
          &scene.jobs.request<Ensemble>({run, first, count, {variables.front(), variables.back()}},
                                        Needs::numbers, {scene.clock, block}));
    }
  }

  /// What to add to a label, if any paths have diverged.
  std::string divergence(std::string_view treatment) const {
    double count = 0;
    for (const auto* block : blocks) count += static_cast<double>(block->diverged);
    return count > 0 ? fmt::format(", {} diverged and {}", count_text(count), treatment) : "";
  }
};

Figure without_noise(const Scene& scene, Point size) {
  return message(scene.theme, size,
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
  const Blocks ensemble(scene);
  if (ensemble.run < 0) return without_noise(scene, size);
  const auto& first = *ensemble.blocks[0];
  if (!first.reported) return Figure{size};
  const Eigen::Vector2d centre = first.centre;
  Series cloud{fmt::format("{} paths at step {}", count_text(static_cast<double>(ensemble.paths)),
                           count_text(static_cast<double>(first.steps))),
               scene.theme.series(ensemble.run).faded(0.45), Symbol::dot,
               size.y() > 300 ? 1.6F : 1};
  for (const Reported<Ensemble>* block : ensemble.blocks) cloud.with(block->points);
  cloud.label += ensemble.divergence("left out");
  if (cloud.points.empty()) return message(scene.theme, size, "Every path has diverged.");
  const auto points = Eigen::Matrix2Xd::Map(cloud.points[0].data(), 2, std::ssize(cloud.points));
  const Eigen::Vector2d mean = points.rowwise().mean();
  const Eigen::Matrix2Xd deviations = points.colwise() - mean;
  const Matrix measured = deviations.lazyProduct(deviations.transpose()) /
                          std::max<double>(1, static_cast<double>(points.cols() - 1));

  const Matrix& predicted = first.stationary;
  const double start =
      (scene.scenario.start()(std::array{ensemble.variables.front(), ensemble.variables.back()}) -
       centre)
          .cwiseAbs()
          .maxCoeff();
  const double reach = std::max(
      {1.2 * start,
       predicted.size() > 0 ? 4 * std::sqrt(predicted.diagonal().maxCoeff()) : 2 * start, 1e-9});
  const auto unseen = std::ranges::count_if(cloud.points, [&](const Eigen::Vector2d& point) {
    return !((point - centre).array().abs() <= reach).all();
  });
  if (unseen > ensemble.paths / 100)
    cloud.label += fmt::format(", {} out of view", count_text(static_cast<double>(unseen)));
  const auto axis = [&](Index variable, double middle) {
    return Axis{scene.game().as<SmoothSpec>().variables[variable],
                {middle - reach, middle + reach}};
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
  const Blocks ensemble(scene);
  if (ensemble.run < 0) return without_noise(scene, size);
  const std::vector<Ensemble::Sample>& samples = ensemble.blocks[0]->samples;
  const auto curve = [&](const auto& logarithm) {
    std::vector<Eigen::Vector2d> points;
    for (const Ensemble::Sample& sample : samples)
      points.emplace_back(sample.step, std::pow(10.0, std::invoke(logarithm, sample)));
    return points;
  };
  const Step last_step =
      steps_at(scene.scenario, scene.scenario.runs()[ensemble.run], scene.horizon);
  Chart chart{{.label = "step",
               .range = {0, static_cast<double>(std::min(last_step, Ensemble::kMaxSteps))},
               .whole = true},
              {.label = "squared distance", .log = true}};
  for (std::size_t k = 0; !samples.empty() && k < samples[0].singles.size(); ++k) {
    chart
        .add(k == 0 ? "single paths" : "", scene.theme.series(ensemble.run).faded(0.5),
             Symbol::line, 1)
        .named(fmt::format("path {}", k + 1))
        .points = curve([k](const Ensemble::Sample& sample) { return sample.singles[k]; });
  }
  Series& mean =
      chart.add(fmt::format("mean of {}", count_text(static_cast<double>(ensemble.paths))) +
                    ensemble.divergence("held"),
                scene.theme.series(ensemble.run + 1), Symbol::line, 2.4F);
  std::size_t rows = samples.size();
  for (const auto* block : ensemble.blocks) rows = std::min(rows, block->samples.size());
  for (std::size_t row = 0; row < rows; ++row) {
    Eigen::Vector2d& point = mean.points.emplace_back(samples[row].step, 0);
    for (const auto* block : ensemble.blocks)
      point.y() += std::pow(10.0, block->samples[row].sum) / static_cast<double>(ensemble.paths);
  }
  if (!samples.empty() && !std::isnan(samples[0].predicted))
    chart.add("predicted by the linearised step", scene.theme.ink, Symbol::dashes, 1.6F).points =
        curve(&Ensemble::Sample::predicted);
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
