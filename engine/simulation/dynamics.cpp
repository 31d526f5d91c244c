#include "engine/simulation/dynamics.h"

#include "engine/simulation/flow_learner.h"
#include "engine/simulation/flows.h"

namespace saddle {
namespace {

void take_logs(Vector& x) {
  for (double& share : x) share = share > 0 ? std::log(share) : kMasked;
}

/// What a step would add to a tally, as a function of a flow's own state.
Integrator::Integrand integrand_of(Tally tally, const FlowLearner::Conversion& to_position) {
  return {tally.size, [add = std::move(tally.add), to_position, w = Vector()](const ConstView& z,
                                                                              View out) mutable {
            out.setZero();
            if (!to_position) return add(0, z, out.data());
            to_position(w = z);
            add(0, w, out.data());
          }};
}

}  // namespace

Step default_steps(const GameSpec& game, const Json& run) {
  if (!run.contains("epsilon")) return 1000;
  const double epsilon = run["epsilon"];
  const auto& dimensions = game.strategic().dimensions;
  return static_cast<Step>(
      std::ceil(64 * std::log(dimensions[0] * dimensions[1]) / (epsilon * epsilon)));
}

Dynamics::Dynamics(const Scenario& scenario, Json run)
    : scenario_(scenario),
      run_(std::move(run)),
      rule_(rule_of(run_)),
      step_(run_.value("step", 0.0)) {
  if (scenario.kind() == Kind::gan) build_gan();
  else build_game();
}

void Dynamics::build_gan() {
  gan_ = std::make_unique<Gan<float>>(scenario_.game().gan());
  if (run_.contains("noise"))
    noisy_gan_ =
        std::make_unique<RelativeNoise<float>>(*gan_, scenario_.seed(), run_["noise"]["relative"]);
  Game<float>& game = noisy_gan_ ? static_cast<Game<float>&>(*noisy_gan_) : *gan_;
  gan_method_.emplace(game, rule_.make_single(run_, game.size()), Optimizer<float>(run_), step_,
                      run_["decay"]);
}

void Dynamics::build_game() {
  const GameSpec& spec = scenario_.game();
  const bool policy = run_.value("field", "") == "policy";
  if (spec.kind == Kind::smooth) game_ = std::make_unique<SmoothGame>(spec.smooth());
  else if (policy) game_ = std::make_unique<PolicyGame>(spec.strategic().tensors());
  else
    game_ = std::make_unique<StrategicGame>(spec.strategic().tensors(), spec.kind == Kind::quantum);
  w_ = g_ = Vector::Zero(spec.size());

  if (rule_.motion == Motion::certified) {
    // Scaling the payoffs into [0, 1] is the same as dividing the step by their width.
    step_ = run_["epsilon"].get<double>() / 8 / spec.strategic().tensors()->width();
    last_step_ = default_steps(spec, run_);
  }
  if (rule_.make != nullptr) {
    noisy_ = with_noise(*game_, run_, scenario_.seed());
    method_.emplace(noisy_ ? *noisy_ : *game_, rule_.make(run_, spec.size()),
                    Optimizer<double>(run_), step_, run_.value("decay", 0.0));
  }

  // The replicator is what scores that follow ξ do to shares, and needs no logarithms.
  const bool follows_field =
      !policy &&
      std::ranges::contains(Words{"flow", "simultaneous", "alternating", "optimistic"}, rule_.id);
  const auto protocol = rule_.id == "fictitious-play"              ? best_response
                        : is_classical(spec.kind) && follows_field ? replicator
                                                                   : rule_.protocol;
  if (protocol == nullptr) return;
  protocol_ = protocol(run_, spec.strategic().tensors()->width());
  share_rate_ = protocol_rate(strategic(), protocol_);
}

Vector Dynamics::position_of(const Vector& x) {
  return is_strategic(scenario_.kind()) ? strategic().scores(x) : x;
}

std::unique_ptr<Learner> Dynamics::learner(Tally tally) {
  if (gan_) {
    return std::make_unique<SteppedLearner<float>>(
        *gan_method_, scenario_.game().gan().initial_weights().cast<float>(), Tally{});
  }
  const bool from_centre = rule_.motion == Motion::certified;
  return learner_at(position_of(from_centre ? strategic().uniform() : scenario_.start().x),
                    std::move(tally));
}

std::unique_ptr<Learner> Dynamics::learner_at(const Vector& w, Tally tally) {
  if (method_) return std::make_unique<SteppedLearner<double>>(*method_, w, std::move(tally));
  Reporting reporting{step_};
  if (const auto& stop = scenario_.stop(); stop && !stop->in_steps)
    reporting = {step_, steps_until(*stop), stop->amount};
  const auto conversion = rule_.motion == Motion::protocol ? take_logs : FlowLearner::Conversion();
  return std::make_unique<FlowLearner>(integrator(w, integrand_of(std::move(tally), conversion)),
                                       conversion, w, reporting);
}

std::unique_ptr<Integrator> Dynamics::integrator(const Vector& w,
                                                 const Integrator::Integrand& integrand) {
  const Accuracy accuracy = coarse_ ? kCoarse : kFine;
  if (scenario_.kind() == Kind::smooth) return gradient_flow(*game_, w, 1, accuracy, integrand);
  StrategicGame& game = strategic();
  if (rule_.motion == Motion::protocol)
    return protocol_flow(game, protocol_, game.play(w), accuracy, integrand);
  const PayoffTensors& tensors = game.payoffs().tensors();
  const bool separable = game.count() == 2 && run_.value("field", "") != "policy";
  return separable && tensors.zero_sum && !coarse_
             ? symplectic_flow(game, w, integrand)
             : gradient_flow(game, w, tensors.width(), accuracy, integrand);
}

Step Dynamics::steps_until(Moment moment) const {
  const double steps =
      moment.in_steps ? std::floor(moment.amount) : std::ceil(moment.amount * (1 - 1e-12) / step_);
  return static_cast<Step>(std::min(steps, static_cast<double>(last_step_)));
}

Step Dynamics::final_step() const {
  if (const auto& stop = scenario_.stop()) return steps_until(*stop);
  return default_steps(scenario_.game(), run_);
}

void Dynamics::velocity(const Vector& x, Vector& rate) {
  if (share_rate_) return share_rate_(x, rate);
  w_ = x;
  if (is_classical(scenario_.kind())) take_logs(w_);
  if (rule_.motion == Motion::rounds) g_.setZero();
  else if (method_) method_->rule->direction(*game_, w_, step_, g_);
  else game_->field(w_, g_);

  rate = -g_;
  if (scenario_.kind() == Kind::smooth) return;
  auto& game = static_cast<StrategicGame&>(*game_);
  game.play(w_);
  g_ = rate;
  game.strategy_rate(g_, rate);
}

void Dynamics::set_path(std::uint64_t path) {
  if (noisy_) noisy_->set_path(path);
}

}  // namespace saddle
