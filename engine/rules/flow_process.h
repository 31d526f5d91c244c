#pragma once

#include "engine/math/integrator.h"
#include "engine/model/process.h"

namespace saddle {

/// When a flow is reported: at equal intervals, and exactly at the stop.
struct Reporting {
  double interval;
  Step stop_step = -1;
  double stop_time = 0;

  double time_of(Step step) const {
    return step == stop_step ? stop_time : static_cast<double>(step) * interval;
  }
};

/// Follows an integrator, whose own steps have nothing to do with the reported ones.
class FlowProcess final : public ProcessOf<double> {
 public:
  /// Turns the integrator's state into w, in place. Empty where they are the same.
  using Conversion = std::function<void(Vector&)>;

  FlowProcess(std::unique_ptr<Integrator> integrator, Conversion to_position, const Vector& start,
              Reporting reporting);

  std::unique_ptr<Process> clone() const override;
  std::size_t bytes() const override { return 32 * (w_.size() + sums_.size()) * sizeof(double); }
  void advance(Step goal, Step effort) override;
  double tallied(Vector& sums) const override {
    sums = sums_;
    return time_;
  }

 private:
  void step();
  void sample(double time);
  void check_headway();

  OwnedIntegrator integrator_;
  Conversion to_position_;
  Reporting reporting_;
  Vector sums_;
  Step integrator_steps_ = 0;
  double headway_mark_ = 0;
};

}  // namespace saddle
