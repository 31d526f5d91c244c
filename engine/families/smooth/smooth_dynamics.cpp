#include "engine/families/smooth/smooth_dynamics.h"

#include "engine/families/findings.h"
#include "engine/families/smooth/smooth_observer.h"
#include "engine/families/smooth/smooth_rests.h"
#include "engine/families/smooth/zeros.h"
#include "engine/math/decompositions.h"
#include "engine/math/roots.h"

namespace saddle {

SmoothDynamics::SmoothDynamics(const SmoothSpec& spec, const RunSpec& run,
                               const Conditions& conditions, SmoothGame game)
    : FieldDynamics(spec, run, conditions, std::make_unique<SmoothGame>(std::move(game))),
      xi_(spec.size()) {}

std::unique_ptr<Observer> SmoothDynamics::observer(Vector /*reference*/) {
  return smooth_observer(*this);
}

double SmoothDynamics::time_scale(const Vector& x) {
  const double speed = jacobian_at(game(), x).norm() + residual(x) / (1 + x.norm());
  return speed > 1e-100 && speed < 1e100 ? 1 / speed : 1;
}

Task SmoothDynamics::find_rests(const Findings& findings, std::vector<Rest>& rests) {
  return find_smooth_rests(*this, *findings.smooth, rests);
}

ComplexVector SmoothDynamics::flow_rates(const Vector& w) {
  if (method() != nullptr) return {};
  if (run().is_plain_flow())
    return eigenvalues(-FreeVariables(game(), w).within(jacobian_at(game(), w)));
  const auto rate = [&](const Vector& at) {
    velocity(at, xi_);
    return xi_;
  };
  const Matrix slopes =
      FreeVariables(game(), w).within(differenced(rate, w, 1e-6 * (1 + w.norm())));
  return slopes.allFinite() ? eigenvalues(slopes) : ComplexVector();
}

std::optional<Linearisation> SmoothDynamics::linearised(const Process& process) {
  const Step number = process.steps() + 1;
  const RunSpec& phase = run().phase_of(number);
  return linearise(game(), phase, process.position(), phase.step.at(number),
                   static_cast<double>(number));
}

std::optional<Linearisation> SmoothDynamics::linearised_at(const std::optional<Vector>& w) {
  return w ? linearise(game(), run(), *w, step().size) : std::nullopt;
}

}  // namespace saddle
