#pragma once

#include "engine/families/gan/gan.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/rules/noise.h"
#include "engine/rules/stepped_process.h"

namespace saddle {

/// A GAN trains in single precision, which is twice as fast.
class GanDynamics final : public Dynamics {
 public:
  GanDynamics(const GanSpec& spec, const RunSpec& run, const Conditions& conditions);

  std::unique_ptr<Process> process(Tally tally = {}) override;
  std::unique_ptr<Process> taken_over(const Process& other) override;
  std::unique_ptr<Observer> observer(Vector reference) override;

  /// The game, with the loss and the penalty of one of the run's phases.
  Gan<float>& game_of(const RunSpec& phase);
  /// Only one phase has its method at a time, since a large GAN's takes tens of megabytes.
  const Method<float>& method_of(const RunSpec& phase);

 private:
  Gan<float> game_;
  const RunSpec* phase_ = nullptr;
  std::unique_ptr<Noisy<float>> noisy_;
  std::optional<Method<float>> method_;
};

}  // namespace saddle
