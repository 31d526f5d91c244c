#include "engine/studies/basins.h"

#include <map>

namespace saddle {
namespace {

/// A flat region is covered by a coarse lattice, refined wherever neighbours disagree. Any other is
/// covered by an even scatter.
class BasinsJob final : public TaskJob<Basins> {
 public:
  BasinsJob(const Scenario& scenario, const Request& view)
      : region_(scenario, view.window),
        game_(scenario.game()),
        dynamics_(scenario.dynamics<FieldDynamics>(prepared(scenario.run_from(view.run), game_))) {
    dynamics_->coarsen();
    const RuleInfo& rule = dynamics_->rule();
    const double speed = rule.traits.unit_speed ? 1 : game_.width();
    stretch_ = rule.motion == Motion::rounds
                   ? 100
                   : std::max<Step>(dynamics_->steps_until({false, 10 / speed}), 1);
    if (!rule.is_continuous()) stretch_ = std::clamp<Step>(stretch_, 10, 1000);
    stillness_ = rule.traits.jumps ? 0.01 : 3e-4;
    rests_at_nash_ = game_.can.scores && !rule.traits.perturbed;
  }

 private:
  static constexpr Index kSide = 257;
  static constexpr Index kCoarsest = 8;
  static constexpr Index kSamples = 1500;
  static constexpr int kStretches = 120;
  static constexpr std::size_t kNamedEnds = 6;

  /// Without noise. Below a hundredth of the payoffs' time scale a plain step only follows the flow
  /// more slowly, so it is raised to that.
  static RunSpec prepared(RunSpec run, const GameSpec& game) {
    run.noise.reset();
    const bool plain = run.rule->motion == Motion::stepped &&
                       run.optimizer.descent == Descent::plain && run.step.decay == 0;
    if (game.can.shares && plain) run.step.size = std::max(run.step.size, 0.01 / game.width());
    return run;
  }

  Task run() override { return region_.dimension() == 2 ? cover() : sample(); }

  Task cover() {
    lattice_ = Eigen::MatrixXi::Constant(kSide, kSide, Basins::kNoEnd);
    for (Index stride = kCoarsest; stride > 0; stride /= 2) {
      const Eigen::MatrixXi coarser = lattice_;
      for (Index j = 0; j < kSide; j += stride) {
        for (Index i = 0; i < kSide; i += stride) {
          if (stride < kCoarsest && is_settled(coarser, i, j, 2 * stride)) continue;
          // The lattice is nudged off lines of symmetry, which often are the basins' borders.
          const Region::Point q =
              (Region::Point(static_cast<double>(i), static_cast<double>(j), 0) +
               Region::Point(0.013, 0.029, 0)) /
              (kSide - 1);
          lattice_.block(i, j, std::min(stride, kSide - i), std::min(stride, kSide - j))
              .setConstant(end_of(region_.pulled_inside(q, 1e-3)));
          co_yield (std::log2(kCoarsest / stride) + static_cast<double>(j) / kSide) /
              (std::log2(kCoarsest) + 1);
        }
      }
    }
  }

  /// Whether the corners of the coarser cell around a point all agree.
  static bool is_settled(const Eigen::MatrixXi& coarser, Index i, Index j, Index stride) {
    const auto up = [&](Index k) { return (k + stride - 1) / stride * stride; };
    const auto down = [&](Index k) { return k / stride * stride; };
    const int first = coarser(down(i), down(j));
    return coarser(up(i), down(j)) == first && coarser(down(i), up(j)) == first &&
           coarser(up(i), up(j)) == first;
  }

  // Multiples of these irrationals cover a line, or a cube, far more evenly than random points.
  Task sample() {
    const Region::Point stride =
        region_.dimension() == 1
            ? Region::Point(0.6180339887498949, 0, 0)
            : Region::Point(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
    Region::Point q = Region::Point::Zero();
    for (Index k = 0; k < kSamples; ++k) {
      do q = (q + stride).array() - (q + stride).array().floor();
      while (!region_.contains(q));
      samples_.push_back({q.cast<float>(), end_of(q)});
      co_yield static_cast<double>(k) / kSamples;
    }
  }

  int end_of(const Region::Point& q) {
    const auto process = dynamics_->process_at(dynamics_->position_of(region_.state(q)));
    Vector last = region_.state(q);
    const double scale = game_.can.shares ? 1 : region_.length(Region::Point::UnitX());
    for (int stretch = 1; stretch <= kStretches; ++stretch) {
      process->advance(stretch * stretch_, 2000);
      if (process->steps() < stretch * stretch_) break;
      const Vector x = dynamics_->game().strategies(process->position());
      if ((x - last).norm() < stillness_ * scale && is_rest(x)) return number(x, 0.04 * scale);
      last = x;
    }
    return Basins::kNoEnd;
  }

  /// The replicator also lingers at corners that are not Nash, on its way round the boundary.
  bool is_rest(const Vector& x) {
    return !rests_at_nash_ ||
           dynamic_cast<StrategicGame&>(dynamics_->game()).gap(x) < 0.02 * game_.width();
  }

  int number(const Vector& x, double nearness) {
    const auto known =
        std::ranges::find_if(ends_, [&](const Vector& end) { return (end - x).norm() < nearness; });
    if (known != ends_.end()) return static_cast<int>(known - ends_.begin());
    if (ends_.size() == kNamedEnds) return Basins::kOtherEnds;
    ends_.push_back(x);
    return static_cast<int>(ends_.size()) - 1;
  }

  Report report() override {
    std::map<int, double, std::greater<>> counts;
    double total = static_cast<double>(samples_.size());
    for (const Basins::Sample& sample : samples_) ++counts[sample.id];
    for (Index k = 0; k < lattice_.size(); ++k) {
      if (!region_.contains(Eigen::Vector3i(k % kSide, k / kSide, 0).cast<double>() / (kSide - 1)))
        continue;
      ++counts[lattice_(k)];
      ++total;
    }
    Report report{{}, lattice_, samples_};
    for (const auto& [id, count] : counts) {
      if (count < 0.002 * total) continue;
      report.basins.push_back({id, count / total});
      if (id >= 0) report.basins.back().end = (ends_[id] * 100).array().round() / 100 + 0.0;
    }
    return report;
  }

  Region region_;
  const GameSpec& game_;
  std::unique_ptr<FieldDynamics> dynamics_;
  Step stretch_;      // the steps between looks
  double stillness_;  // less movement than this between looks is rest
  bool rests_at_nash_;
  std::vector<Vector> ends_;
  Eigen::MatrixXi lattice_;
  std::vector<Basins::Sample> samples_;
};

}  // namespace

std::unique_ptr<AnyJob> Basins::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<BasinsJob>(scenario, request);
}

}  // namespace saddle
