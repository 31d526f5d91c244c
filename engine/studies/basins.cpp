#include "engine/studies/basins.h"

#include <map>

#include "engine/families/fleet.h"
#include "engine/families/pursuit.h"
#include "engine/families/stability.h"
#include "engine/simulation/costly_measures.h"

namespace saddle {
namespace {

/// A flat region is covered by a coarse lattice, refined wherever neighbours disagree. Any other is
/// covered by an even scatter.
class BasinsJob final : public TaskJob<Basins> {
 public:
  BasinsJob(const Scenario& scenario, const Request& view)
      : scenario_(scenario),
        region_(scenario, view.window),
        game_(scenario.game()),
        dynamics_(scenario.dynamics<FieldDynamics>(prepared(scenario.run_from(view.run), game_))),
        blueprint_(*dynamics_, Blueprint::Gauges::none) {
    dynamics_->coarsen();
    scale_ = game_.can.shares ? 1 : region_.length(Region::Point::UnitX());
  }

 private:
  static constexpr Index kSide = 257;
  static constexpr Index kCoarsest = 8;
  static constexpr Index kSamples = 1500;

  static constexpr std::size_t kNamedEnds = 6;
  /// A start gets the long budget until this many have used it up in vain.
  static constexpr int kPatience = 30;

  /// Without chance. Below a hundredth of the payoffs' time scale a plain step only follows the
  /// flow more slowly, so it is raised to that.
  static RunSpec prepared(RunSpec run, const GameSpec& game) {
    run = run.without_chance();
    const bool plain = run.rule->motion == Motion::stepped &&
                       run.optimizer.descent == Descent::plain && run.players.empty() &&
                       run.step.decay == 0 && !run.is_timed() && !run.traits.perturbed;
    if (game.can.shares && plain) run.step.size = std::max(run.step.size, 0.01 / game.width());
    return run;
  }

  Task run() override {
    for (Task search = find_rests_of(scenario_, dynamics_->run(), rests_); search.resume();)
      co_yield 0;
    for (const Rest& rest : rests_)
      traps_.push_back(std::min(0.02 * scale_, room_around(rest, rests_) / 5));
    may_rest_ = std::ranges::any_of(rests_, [](const Rest& rest) {
      return rest.stability == Stability::attracting || rest.stability == Stability::undecided;
    });
    for (Task work = region_.dimension() == 2 ? cover() : sample(); work.resume();)
      co_yield work.progress();
  }

  Task cover() {
    lattice_ = Eigen::MatrixXi::Constant(kSide, kSide, Basins::kUndecided);
    for (Index stride = kCoarsest; stride > 0; stride /= 2) {
      const std::vector<Eigen::Vector2i> places = unsettled_places(stride);
      for (std::size_t first = 0; first < places.size(); first += at_once()) {
        const auto some =
            std::span(places).subspan(first, std::min(at_once(), places.size() - first));
        std::vector<Region::Point> points;
        // The lattice is nudged off lines of symmetry, which often are the basins' borders.
        for (const Eigen::Vector2i& at : some)
          points.push_back(region_.pulled_inside(
              Region::Point(at.x() + 0.013, at.y() + 0.029, 0) / (kSide - 1), 1e-3));
        for (std::size_t k = 0; const int id : ends_of(points)) {
          const Eigen::Vector2i at = some[k++];
          lattice_
              .block(at.x(), at.y(), std::min(stride, kSide - at.x()),
                     std::min(stride, kSide - at.y()))
              .setConstant(id);
        }
        co_yield (std::log2(kCoarsest / stride) + static_cast<double>(some[0].y()) / kSide) /
            (std::log2(kCoarsest) + 1);
      }
    }
  }

  std::vector<Eigen::Vector2i> unsettled_places(Index stride) const {
    std::vector<Eigen::Vector2i> places;
    for (Index j = 0; j < kSide; j += stride) {
      for (Index i = 0; i < kSide; i += stride) {
        if (stride == kCoarsest || !is_settled(lattice_, i, j, 2 * stride))
          places.emplace_back(i, j);
      }
    }
    return places;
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
    while (std::ssize(samples_) < kSamples) {
      std::vector<Region::Point> points(
          std::min<std::size_t>(at_once(), kSamples - samples_.size()));
      for (Region::Point& point : points) {
        do q = (q + stride).array() - (q + stride).array().floor();
        while (!region_.contains(q));
        point = q;
      }
      for (std::size_t k = 0; const int id : ends_of(points))
        samples_.push_back({points[k++].cast<float>(), id});
      co_yield static_cast<double>(samples_.size()) / kSamples;
    }
  }

  std::size_t at_once() const { return blueprint_.step ? Lanes::kMost : 1; }

  std::vector<int> ends_of(const std::vector<Region::Point>& points) {
    const double budget =
        (may_rest_ && in_vain_ < kPatience ? 1.5e5 : 6e3) / static_cast<double>(8 + game_.size());
    if (blueprint_.step) return ends_in_lanes(points, Pursuit::kStepsPerUnit * budget);
    Pursuit run(*dynamics_, region_.state(points[0]), budget);
    while (run.look()) {
      if (const std::optional<int> end = end_of(run)) return {*end};
    }
    return {run.diverged() ? Basins::kDiverged : give_up()};
  }

  std::vector<int> ends_in_lanes(const std::vector<Region::Point>& points, double most_steps) {
    Lanes lanes(*blueprint_.step);
    std::vector<std::pair<std::size_t, Sightings>> runs;
    for (const Region::Point& point : points) {
      const Vector x = region_.state(point);
      lanes.add(lanes.step(), dynamics_->position_of(x), dynamics_->step().size, {});
      runs.emplace_back(runs.size(), x);
    }
    std::vector<int> ids(points.size());
    Vector w;
    for (Step steps = 0; !runs.empty(); steps = Sightings::next_look(steps)) {
      const Step goal = Sightings::next_look(steps);
      const bool spent = static_cast<double>(steps) >= most_steps || goal > dynamics_->last_step();
      if (!spent) lanes.advance(static_cast<int>(goal - steps));
      for (Index lane = lanes.count() - 1; lane >= 0; --lane) {
        auto& [place, seen] = runs[lane];
        seen.add(dynamics_->game().strategies(w = lanes.position(lane)));
        const std::optional<int> end = spent                  ? give_up()
                                       : lanes.diverged(lane) ? Basins::kDiverged
                                                              : end_of(seen);
        if (!end) continue;
        ids[place] = *end;
        lanes.remove(lane);
        std::swap(runs[lane], runs.back());
        runs.pop_back();
      }
    }
    return ids;
  }

  /// The basin of a run, once that can be told.
  std::optional<int> end_of(const Sightings& run) {
    const std::optional<std::size_t> near = trap_of(run);
    if (near && rests_[*near].stability == Stability::attracting)
      return number(rests_[*near].x, traps_[*near]);
    // A run also lingers at a saddle, or at each corner on its way round the boundary.
    if (near && rests_[*near].stability != Stability::undecided) return std::nullopt;
    // Far from any known rest point, a slow drift may only begin to show once a fast one is over.
    if (!run.is_still((near ? 3e-4 : 1e-6) * scale_) || !is_rest(run.x())) return std::nullopt;
    return number(near ? rests_[*near].x : Vector(run.x()), 0.02 * scale_);
  }

  int give_up() {
    ++in_vain_;
    return may_rest_ ? Basins::kUndecided : Basins::kNoEnd;
  }

  /// The rest point that a run has stayed close to.
  std::optional<std::size_t> trap_of(const Sightings& run) const {
    for (std::size_t k = 0; k < rests_.size(); ++k) {
      if (run.stays_near(rests_[k].x, traps_[k])) return k;
    }
    return std::nullopt;
  }

  /// Where a better strategy has all but died out, a run only lingers.
  bool is_rest(const Vector& x) {
    return !game_.can.scores || dynamics_->run().traits.perturbed ||
           dynamics_->residual(dynamics_->position_of(x)) < 1e-3 * game_.width();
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
    const Bounds& bounds = dynamics_->game().bounds();
    double total = static_cast<double>(samples_.size());
    for (const Basins::Sample& sample : samples_) ++counts[sample.id];
    for (Index k = 0; k < lattice_.size(); ++k) {
      const Region::Point q = Eigen::Vector3i(k % kSide, k / kSide, 0).cast<double>() / (kSide - 1);
      if (!region_.contains(q) || (bounds.any() && !bounds.contains(region_.state(q)))) continue;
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

  const Scenario& scenario_;
  Region region_;
  const GameSpec& game_;
  std::unique_ptr<FieldDynamics> dynamics_;
  Blueprint blueprint_;
  double scale_;  // the region's size
  std::vector<Rest> rests_;
  std::vector<double> traps_;  // for each, the distance within which a run counts as there
  bool may_rest_ = false;
  int in_vain_ = 0;
  std::vector<Vector> ends_;
  Eigen::MatrixXi lattice_;
  std::vector<Basins::Sample> samples_;
};

}  // namespace

std::unique_ptr<AnyJob> Basins::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<BasinsJob>(scenario, request);
}

}  // namespace saddle
