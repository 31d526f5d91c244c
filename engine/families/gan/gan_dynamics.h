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
  std::unique_ptr<Observer> observer(Vector reference) override;

  Gan<float>& game() { return game_; }

 private:
  Gan<float> game_;
  std::unique_ptr<Noisy<float>> noisy_;
  Method<float> method_;
};

}  // namespace saddle
