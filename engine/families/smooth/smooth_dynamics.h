#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/families/smooth/linearisation.h"
#include "engine/families/smooth/smooth_spec.h"

namespace saddle {

class SmoothDynamics final : public FieldDynamics {
 public:
  SmoothDynamics(const SmoothSpec& spec, const RunSpec& run, const Conditions& conditions)
      : SmoothDynamics(spec, run, conditions, SmoothGame(spec.losses)) {}
  /// In the spec's game, perhaps at other values of its parameters.
  SmoothDynamics(const SmoothSpec& spec, const RunSpec& run, const Conditions& conditions,
                 SmoothGame game);

  std::unique_ptr<Observer> observer(Vector reference) override;
  Vector position_of(const Vector& x) override { return game().bounds().clipped(x); }
  double time_scale(const Vector& x) override;
  Task find_rests(const Findings& findings, std::vector<Rest>& rests) override;
  SmoothGame& game() override { return static_cast<SmoothGame&>(FieldDynamics::game()); }
  /// The eigenvalues of a flow, linearised at w. None for a stepped rule.
  ComplexVector flow_rates(const Vector& w);
  /// The next step of a process, linearised where that stands.
  std::optional<Linearisation> linearised(const Process& process);
  /// A step of the first size, linearised at a point if there is one.
  std::optional<Linearisation> linearised_at(const std::optional<Vector>& w);

 private:
  Vector xi_;
};

}  // namespace saddle
