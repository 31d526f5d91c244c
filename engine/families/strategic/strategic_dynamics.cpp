#include "engine/families/strategic/strategic_dynamics.h"

#include "engine/families/findings.h"
#include "engine/families/strategic/classical_rests.h"
#include "engine/families/strategic/strategic_observer.h"
#include "engine/rules/formula_flows.h"

namespace saddle {
namespace {

void take_logs(Vector& x) {
  for (double& share : x) share = share > 0 ? std::log(share) : kMasked;
}

std::unique_ptr<Game<double>> game_for(const StrategicSpec& spec, const RunSpec& run) {
  if (run.policy_field) return std::make_unique<PolicyGame>(spec.tensors());
  return std::make_unique<StrategicGame>(spec.tensors(), spec.can.basis_free);
}

}  // namespace

StrategicDynamics::StrategicDynamics(const StrategicSpec& spec, const RunSpec& run,
                                     const Conditions& conditions)
    : FieldDynamics(spec, run, conditions, game_for(spec, run)), drift_(Vector::Zero(spec.size())) {
  // In shares, ẇ = −ξ is the replicator equation, which needs no logarithms.
  const bool replicates = spec.can.shares && run.traits.follows_field && !run.policy_field;
  if (rule().motion == Motion::protocol && run.formula)
    share_rate_ = formula_share_rate(this->run(), game());
  if (!replicates && rule().protocol == nullptr) return;
  protocol_ = replicates ? replicator(spec.width()) : rule().protocol(spec.width());
  share_rate_ = protocol_rate(game(), protocol_);
}

std::unique_ptr<Observer> StrategicDynamics::observer(Vector reference) {
  return strategic_observer(*this, std::move(reference));
}

std::unique_ptr<Integrator> StrategicDynamics::integrator(const Vector& w,
                                                          const Integrator::Integrand& integrand) {
  if (rule().motion == Motion::protocol && run().formula) {
    // A share that grows in proportion to itself matters however small it has become.
    return Integrator::adaptive(share_rate_, with_time(game().play(w)), 0.01 * time_scale(w),
                                accuracy().tolerance, integrand,
                                run().traits.keeps_faces ? 1e-280 : 1);
  }
  if (rule().motion == Motion::protocol)
    return protocol_flow(game(), protocol_, game().play(w), accuracy(), integrand);
  const bool separable = game().count() == 2 && run().is_plain_flow();
  return separable && game().payoffs().tensors().zero_sum && !coarse()
             ? symplectic_flow(game(), w, integrand)
             : FieldDynamics::integrator(w, integrand);
}

FlowProcess::Conversion StrategicDynamics::conversion() const {
  if (rule().motion != Motion::protocol) return FieldDynamics::conversion();
  return [size = spec().size()](Vector& z) {
    z.conservativeResize(size);
    take_logs(z);
  };
}

void StrategicDynamics::velocity(const Vector& x, Vector& rate) {
  if (share_rate_) return share_rate_(x, rate);
  if (run().traits.perturbed) w_ = position_of(x);
  else take_logs(w_ = x);
  // A rule of rounds moves by its history, so its portrait shows the flow that it follows on
  // average.
  if (rule().motion != Motion::rounds) FieldDynamics::velocity(w_, drift_);
  game().play(w_);
  game().strategy_rate(drift_, rate);
}

double StrategicDynamics::time_scale(const Vector& /*x*/) {
  return run().traits.unit_speed ? 1 : 1 / spec().width();
}

Task StrategicDynamics::find_rests(const Findings& findings, std::vector<Rest>& rests) {
  return find_classical_rests(*this, *findings.strategic, rests);
}

}  // namespace saddle
