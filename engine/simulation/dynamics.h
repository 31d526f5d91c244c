#pragma once

#include "engine/games/gan.h"
#include "engine/math/integrator.h"
#include "engine/rules/catalogue.h"
#include "engine/rules/noise.h"
#include "engine/scenario/scenario.h"
#include "engine/simulation/stepped_learner.h"

namespace saddle {

/// How long the command runs when a scenario has no stop: 1000 steps, or those of Algorithm 1.
Step default_steps(const GameSpec& game, const Json& run);

/// One run's rule joined to its game. It makes learners, which it must outlive, as the scenario
/// must outlive it.
class Dynamics {
 public:
  /// The run need not be one of the scenario's, but its defaults must be filled in.
  Dynamics(const Scenario& scenario, Json run);

  /// A learner at the scenario's start.
  std::unique_ptr<Learner> learner(Tally tally = {});
  /// A learner at any w. Not for GANs.
  std::unique_ptr<Learner> learner_at(const Vector& w, Tally tally = {});
  /// The w at which the players play x.
  Vector position_of(const Vector& x);

  /// The first step that reaches a moment.
  Step steps_until(Moment moment) const;
  /// The step at which the run stands when the page's clock says this.
  Step steps_at(double clock) const { return steps_until({scenario_.counts_steps(), clock}); }
  /// Where the command ends.
  Step final_step() const;
  /// The step η, or a flow's reporting interval.
  double step() const { return step_; }
  double eta(Step number) const { return method_ ? method_->eta(number) : step_; }
  /// The rate of change of the strategies x under the rule, without its memory or noise. Not for
  /// quantum games or GANs.
  void velocity(const Vector& x, Vector& rate);

  const Scenario& scenario() const { return scenario_; }
  const Json& run() const { return run_; }
  const RuleInfo& rule() const { return rule_; }
  Game<double>& game() { return *game_; }
  StrategicGame& strategic() { return dynamic_cast<StrategicGame&>(*game_); }
  SmoothGame& smooth() { return dynamic_cast<SmoothGame&>(*game_); }
  Gan<float>& gan() { return *gan_; }
  /// Makes later flows fast, and right to about 1e-5.
  void coarsen() { coarse_ = true; }
  /// Chooses the path of the noise, if there is any.
  void set_path(std::uint64_t path);

 private:
  void build_gan();
  void build_game();
  std::unique_ptr<Integrator> integrator(const Vector& w, const Integrator::Integrand& integrand);

  const Scenario& scenario_;
  Json run_;
  const RuleInfo& rule_;
  double step_;
  bool coarse_ = false;
  Step last_step_ = static_cast<Step>(1e15);
  std::unique_ptr<Game<double>> game_;
  std::unique_ptr<Noisy<double>> noisy_;
  std::optional<Method<double>> method_;
  std::unique_ptr<Gan<float>> gan_;
  std::unique_ptr<Noisy<float>> noisy_gan_;
  std::optional<Method<float>> gan_method_;
  Protocol protocol_;
  Integrator::Rate share_rate_;  // where the velocity is known in probabilities
  Vector w_;
  Vector g_;
};

}  // namespace saddle
