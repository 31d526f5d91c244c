#include <map>

#include "engine/jobs/job.h"
#include "engine/jobs/region.h"
#include "engine/jobs/reports.h"

namespace saddle {
namespace {

/// Runs the rule from many starts, and sorts them by where they come to rest. A flat region is
/// covered by a coarse lattice, refined wherever neighbours disagree; any other, by an even
/// scatter.
class BasinsJob final : public TaskJob {
 public:
  BasinsJob(const Scenario& scenario, const Json& spec)
      : region_(scenario, spec["window"]),
        dynamics_(scenario, prepared(spec["rule"], scenario.game())),
        smooth_(scenario.kind() == Kind::smooth) {
    dynamics_.coarsen();
    const std::string_view rule = dynamics_.rule().id;
    const bool per_payoff = !smooth_ && rule != "logit" && rule != "best-response";
    const double width = per_payoff ? scenario.game().strategic().tensors()->width() : 1;
    const bool rounds = dynamics_.rule().motion == Motion::rounds;
    stretch_ = rounds ? 100 : std::max<Step>(dynamics_.steps_until({false, 10 / width}), 1);
    if (!dynamics_.rule().is_continuous()) stretch_ = std::clamp<Step>(stretch_, 10, 1000);
    stillness_ = rounds || rule == "best-response" || rule == "projection" ? 0.01 : 3e-4;
    rests_at_nash_ = !smooth_ && rule != "logit" && rule != "mutation";
  }

 private:
  static constexpr Index kSide = 257;
  static constexpr Index kCoarsest = 8;
  static constexpr Index kSamples = 1500;
  static constexpr int kStretches = 120;
  static constexpr std::size_t kNamedEnds = 6;

  /// Without noise. Below a hundredth of the payoffs' time scale a plain step only follows the flow
  /// more slowly, so it is raised to that.
  static Json prepared(Json run, const GameSpec& game) {
    run.erase("noise");
    if (is_classical(game.kind) && run.value("optimizer", "") == "plain" && run["decay"] == 0)
      run["step"] = std::max(run["step"].get<double>(), 0.01 / game.strategic().tensors()->width());
    return run;
  }

  Task run() override { return region_.dimension() == 2 ? cover() : sample(); }

  Task cover() {
    lattice_ = Eigen::MatrixXi::Constant(kSide, kSide, kNoEnd);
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
      const int end = end_of(q);
      samples_.conservativeResize(Eigen::NoChange, k + 1);
      samples_.col(k) << q, end;
      co_yield static_cast<double>(k) / kSamples;
    }
  }

  int end_of(const Region::Point& q) {
    const auto learner = dynamics_.learner_at(dynamics_.position_of(region_.state(q)));
    Vector last = region_.state(q);
    const double scale = smooth_ ? region_.length(Region::Point::UnitX()) : 1;
    for (int stretch = 1; stretch <= kStretches; ++stretch) {
      learner->advance(stretch * stretch_, 2000);
      if (learner->steps() < stretch * stretch_) break;
      const Vector x = dynamics_.game().strategies(learner->position());
      if ((x - last).norm() < stillness_ * scale && is_rest(x)) return number(x, 0.04 * scale);
      last = x;
    }
    return kNoEnd;
  }

  /// The replicator also lingers at corners that are not Nash, on its way round the boundary.
  bool is_rest(const Vector& x) {
    return !rests_at_nash_ ||
           dynamics_.strategic().gap(x) < 0.02 * dynamics_.strategic().payoffs().tensors().width();
  }

  int number(const Vector& x, double nearness) {
    const auto known =
        std::ranges::find_if(ends_, [&](const Vector& end) { return (end - x).norm() < nearness; });
    if (known != ends_.end()) return static_cast<int>(known - ends_.begin());
    if (ends_.size() == kNamedEnds) return kOtherEnds;
    ends_.push_back(x);
    return static_cast<int>(ends_.size()) - 1;
  }

  void describe(Packet& packet) override {
    std::map<int, double, std::greater<>> counts;
    double total = static_cast<double>(samples_.cols());
    for (const double end : samples_.row(3)) ++counts[static_cast<int>(end)];
    for (Index k = 0; k < lattice_.size(); ++k) {
      if (!region_.contains(Eigen::Vector3i(k % kSide, k / kSide, 0).cast<double>() / (kSide - 1)))
        continue;
      ++counts[lattice_(k)];
      ++total;
    }
    for (const auto& [id, count] : counts) {
      if (count < 0.002 * total) continue;
      Json basin{{"id", id}, {"share", count / total}};
      if (id >= 0) basin["end"] = to_list((ends_[id] * 100).array().round() / 100);
      packet.head["basins"].push_back(basin);
    }
    packet.add_points("lattice", lattice_);
    packet.add_points("samples", samples_);
  }

  Region region_;
  Dynamics dynamics_;
  bool smooth_;
  Step stretch_;      // the steps between looks
  double stillness_;  // less movement than this between looks is rest
  bool rests_at_nash_;
  std::vector<Vector> ends_;
  Eigen::MatrixXi lattice_;
  Eigen::Matrix4Xd samples_;
};

}  // namespace

std::unique_ptr<Job> basins_job(const Scenario& scenario, const Json& spec) {
  return create_job<BasinsJob>(scenario, spec);
}

}  // namespace saddle
