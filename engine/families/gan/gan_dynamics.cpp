#include "engine/families/gan/gan_dynamics.h"

#include "engine/families/gan/gan_observer.h"

namespace saddle {

GanDynamics::GanDynamics(const GanSpec& spec, const RunSpec& run, const Conditions& conditions)
    : Dynamics(spec, run, conditions),
      game_(spec),
      noisy_(run.noise
                 ? std::make_unique<RelativeNoise<float>>(game_, conditions.seed, run.noise->size)
                 : nullptr),
      method_{noisy_ ? *noisy_ : game_, run.rule->make_single(run, spec.size()),
              Optimizer<float>(run.optimizer), step()} {}

std::unique_ptr<Process> GanDynamics::process(Tally tally) {
  return std::make_unique<SteppedProcess<float>>(
      method_, spec().as<GanSpec>().initial_weights().cast<float>(), std::move(tally));
}

std::unique_ptr<Observer> GanDynamics::observer(Vector /*reference*/) {
  return gan_observer(*this);
}

}  // namespace saddle
