#include "engine/families/gan/gan_dynamics.h"

#include "engine/families/gan/gan_observer.h"

namespace saddle {

GanDynamics::GanDynamics(const GanSpec& spec, const RunSpec& run, const Conditions& conditions)
    : Dynamics(spec, run, conditions),
      game_(spec),
      noisy_(run.noise ? std::make_unique<RelativeNoise<float>>(game_, run.noise->size) : nullptr),
      method_(Method<float>::of(noisy_ ? static_cast<Game<float>&>(*noisy_) : game_, run, step())) {
  if (noisy_) noisy_->follow(noise_path(conditions.seed));
}

std::unique_ptr<Process> GanDynamics::process(Tally /*tally*/) {
  return std::make_unique<SteppedProcess<float>>(
      method_, spec().as<GanSpec>().initial_weights().cast<float>());
}

std::unique_ptr<Observer> GanDynamics::observer(Vector /*reference*/) {
  return gan_observer(*this);
}

}  // namespace saddle
