#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/families/smooth/linearisation.h"
#include "engine/families/smooth/smooth_spec.h"

namespace saddle {

class SmoothDynamics final : public FieldDynamics {
 public:
  SmoothDynamics(const SmoothSpec& spec, const RunSpec& run, const Conditions& conditions);

  std::unique_ptr<Observer> observer(Vector reference) override;
  /// The mean absolute loss, and ‖ξ‖.
  Residuals residuals(const Vector& w) override;

  SmoothGame& game() override { return static_cast<SmoothGame&>(FieldDynamics::game()); }
  /// The next step of a process, linearised where that stands.
  std::optional<Linearisation> linearised(const Process& process);
  /// The first step, linearised at the fixed point that is found from the start.
  std::optional<Linearisation> linearised_at_rest();

 private:
  Vector xi_;
  Vector losses_;
};

}  // namespace saddle
