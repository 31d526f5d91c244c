#include "engine/families/gan/gan_dynamics.h"

#include "engine/families/gan/gan_observer.h"

namespace saddle {
namespace {

class GanProcess final : public SteppedProcess<float> {
 public:
  explicit GanProcess(GanDynamics& dynamics)
      : SteppedProcess(dynamics.run(), dynamics.method_of(dynamics.run()).blank_memory(),
                       dynamics.spec().as<GanSpec>().initial_weights().cast<float>()),
        dynamics_(&dynamics) {}
  GanProcess(GanDynamics& dynamics, const GanProcess& other) : GanProcess(other) {
    dynamics_ = &dynamics;
    phase_ = steps_ > 0 ? &dynamics.run().phase_of(steps_) : &dynamics.run();
  }

  std::unique_ptr<Process> clone() const override { return std::make_unique<GanProcess>(*this); }

 private:
  const Method<float>& method() override { return dynamics_->method_of(*phase_); }
  void step_to(Step goal) override {
    for (const Method<float>& own = method(); steps_ < goal && !diverged_;) step(own);
  }

  GanDynamics* dynamics_;
};

}  // namespace

GanDynamics::GanDynamics(const GanSpec& spec, const RunSpec& run, const Conditions& conditions)
    : Dynamics(spec, run, conditions), game_(spec) {}

Gan<float>& GanDynamics::game_of(const RunSpec& phase) {
  game_.pursue(phase.objective);
  return game_;
}

const Method<float>& GanDynamics::method_of(const RunSpec& phase) {
  Game<float>& exact = game_of(phase);
  if (std::exchange(phase_, &phase) == &phase) return *method_;
  noisy_ = phase.noise ? std::make_unique<RelativeNoise<float>>(exact, phase.noise->size) : nullptr;
  if (noisy_) noisy_->follow(noise_path(conditions().seed));
  return method_.emplace(Method<float>::of(noisy_ ? *noisy_ : exact, phase, phase.step));
}

std::unique_ptr<Process> GanDynamics::process(Tally /*tally*/) {
  return std::make_unique<GanProcess>(*this);
}

std::unique_ptr<Process> GanDynamics::taken_over(const Process& other) {
  return std::make_unique<GanProcess>(*this, dynamic_cast<const GanProcess&>(other));
}

std::unique_ptr<Observer> GanDynamics::observer(Vector /*reference*/) {
  return gan_observer(*this);
}

}  // namespace saddle
