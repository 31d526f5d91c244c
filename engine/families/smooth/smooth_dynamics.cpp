#include "engine/families/smooth/smooth_dynamics.h"

#include "engine/families/smooth/fixed_points.h"
#include "engine/families/smooth/smooth_observer.h"

namespace saddle {

SmoothDynamics::SmoothDynamics(const SmoothSpec& spec, const RunSpec& run,
                               const Conditions& conditions)
    : FieldDynamics(spec, run, conditions, std::make_unique<SmoothGame>(spec.losses)),
      xi_(spec.size()),
      losses_(spec.count()) {}

std::unique_ptr<Observer> SmoothDynamics::observer(Vector /*reference*/) {
  return smooth_observer(*this);
}

FieldDynamics::Residuals SmoothDynamics::residuals(const Vector& w) {
  game().losses(w, losses_);
  game().field(w, xi_);
  return {losses_.cwiseAbs().mean(), xi_.norm()};
}

std::optional<Linearisation> SmoothDynamics::linearised(const Process& process) {
  return linearise(game(), run(), process.position(), step().at(process.steps() + 1));
}

std::optional<Linearisation> SmoothDynamics::linearised_at_rest() {
  const auto rest = reference_fixed_point(game(), conditions().start);
  return rest ? linearise(game(), run(), *rest, step().size) : std::nullopt;
}

}  // namespace saddle
