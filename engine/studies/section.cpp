#include "engine/studies/section.h"

#include <fmt/format.h>

#include "engine/families/field_dynamics.h"
#include "engine/scenario/section_plane.h"

namespace saddle {
namespace {

/// A flow's coordinates, at four reports in a row.
class Walk {
 public:
  Walk(const Scenario& scenario, const Json& written, const Vector& start) {
    RunSpec run = scenario.run_from(written);
    run.step.size = 0.25 * scenario.dynamics<FieldDynamics>(run)->time_scale(start);
    dynamics_ = scenario.dynamics<FieldDynamics>(run);
    observer_ = dynamics_->observer({});
    process_ = dynamics_->process_at(dynamics_->position_of(start));
    last.setConstant(std::ssize(observer_->coordinates()), 4, kAbsent);
  }

  /// Returns false if it has diverged.
  bool step() {
    while (!try_step(*process_)) {
      if (process_->diverged()) return false;
    }
    std::shift_left(last.data(), last.data() + last.size(), last.rows());
    observer_->locate(*process_, {&last(0, 3), static_cast<std::size_t>(last.rows())});
    return true;
  }

  /// Lagrange's cubic, from the second report at 0 to the third at 1.
  Vector between(double s) const {
    return -s * (s - 1) * (s - 2) / 6 * last.col(0) +
           (s + 1) * (s - 1) * (s - 2) / 2 * last.col(1) - (s + 1) * s * (s - 2) / 2 * last.col(2) +
           (s + 1) * s * (s - 1) / 6 * last.col(3);
  }

  Matrix last;

 private:
  std::unique_ptr<FieldDynamics> dynamics_;
  std::unique_ptr<Observer> observer_;
  std::unique_ptr<Process> process_;
};

class SectionJob final : public TaskJob<PoincareSection> {
 public:
  SectionJob(const Scenario& scenario, Request request)
      : scenario_(scenario.with_only(request.run, 0)), request_(std::move(request)) {}

 private:
  Task run() override {
    const GameSpec& game = scenario_.game();
    const auto wanted = static_cast<double>(request_.crossings);
    const double steps = 1300 * wanted / static_cast<double>(8 + game.size());
    report_.plane = request_.plane.empty() ? usual_plane() : request_.plane;
    SectionPlane plane(report_.plane, scenario_);
    Walk walk(scenario_, request_.run,
              request_.start.is_null() ? scenario_.start()
                                       : game.read_start(Node(request_.start, ""),
                                                         scenario_.parameters(), scenario_.seed())
                                             .x);
    double height = kAbsent;
    for (Step step = 0; step < steps && std::ssize(report_.points) < wanted && walk.step();
         ++step) {
      const double before = std::exchange(height, plane.height(walk.last.col(2)));
      // An orbit that lies in the plane crosses it only by rounding.
      if (before < 0 && height >= 0 && height - before > 1e-9 && step > 2)
        add_crossing(walk, plane);
      if (step % 256 == 0)
        co_yield std::max(static_cast<double>(step) / steps, std::ssize(report_.points) / wanted);
    }
  }

  std::string usual_plane() const {
    Walk walk(scenario_, request_.run, scenario_.start());
    double sum = 0;
    int count = 0;
    for (; count < std::min<Index>(4 * request_.crossings, 2000) && walk.step(); ++count)
      sum += walk.last(0, 3);
    return fmt::format(
        "{} = {}", scenario_.game().coordinates()[0].symbol,
        count > 0 ? rounded_beside(sum / count, std::max(std::abs(sum / count), 0.1), 2) : 0);
  }

  void add_crossing(const Walk& walk, SectionPlane& plane) {
    Interval bracket{0, 1};
    for (int halving = 0; halving < 20; ++halving)
      (plane.height(walk.between(bracket.middle())) < 0 ? bracket.low : bracket.high) =
          bracket.middle();
    const Vector at = walk.between(bracket.middle());
    report_.points.emplace_back(at[request_.axes[0]], at[request_.axes[1]]);
  }

  Scenario scenario_;
  Request request_;
};

}  // namespace

std::unique_ptr<AnyJob> PoincareSection::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<SectionJob>(scenario, request);
}

}  // namespace saddle
