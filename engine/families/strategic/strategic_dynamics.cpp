#include "engine/families/strategic/strategic_dynamics.h"

#include "engine/families/findings.h"
#include "engine/families/strategic/classical_rests.h"
#include "engine/families/strategic/strategic_observer.h"
#include "engine/rules/formula_flows.h"
#include "engine/rules/moran_process.h"

namespace saddle {
namespace {

void take_logs(Vector& x) {
  for (double& share : x) share = share > 0 ? std::log(share) : kMasked;
}

std::unique_ptr<Game<double>> game_for(const StrategicSpec& spec, const RunSpec& run) {
  if (run.policy_field)
    return std::make_unique<PolicyGame>(spec.tensors(), run.scoring.exploration);
  return std::make_unique<StrategicGame>(spec.tensors(), spec.can.basis_free, run.scoring);
}

}  // namespace

StrategicDynamics::StrategicDynamics(const StrategicSpec& spec, const RunSpec& run,
                                     const Conditions& conditions)
    : FieldDynamics(spec, run, conditions, game_for(spec, run)), drift_(Vector::Zero(spec.size())) {
  if (rule().motion == Motion::births) population_.emplace(*run.moran, *spec.tensors());
  // In shares, ẇ = −ξ is the replicator equation, which needs no logarithms.
  if (spec.can.shares && run.traits.follows_field && !run.policy_field && run.scoring.is_plain())
    protocol_ = replicator(spec.width());
  else if (run.moran) protocol_ = infinite_population(*run.moran);
  else if (rule().protocol != nullptr) protocol_ = rule().protocol(spec.width());

  if (protocol_.rate) share_rate_ = at_rates(protocol_rate(game(), protocol_), run.players);
  else if (rule().motion == Motion::protocol)
    share_rate_ = at_rates(formula_share_rate(this->run(), game()), run.players);
}

std::unique_ptr<Process> StrategicDynamics::process_at(const Vector& w, Tally tally) {
  return population_ ? moran_process(*population_, game(), w, std::move(tally), path())
                     : FieldDynamics::process_at(w, std::move(tally));
}

std::unique_ptr<Observer> StrategicDynamics::observer(Vector reference) {
  return strategic_observer(*this, std::move(reference));
}

std::unique_ptr<Integrator> StrategicDynamics::integrator(const Outset& from,
                                                          const Integrator::Integrand& integrand) {
  if (rule().motion != Motion::protocol) {
    const bool separable = game().count() == 2 && run().is_plain_flow();
    return separable && game().payoffs().tensors().zero_sum && !coarse()
               ? symplectic_flow(game(), from.w, integrand)
               : FieldDynamics::integrator(from, integrand);
  }
  const Vector x = game().play(from.w);
  if (protocol_.flow != nullptr) return protocol_.flow(game(), x, accuracy(), integrand);
  // A share that grows in proportion to itself matters however small it has become.
  return Integrator::adaptive(share_rate_, with_time(x, from.time),
                              protocol_.rate ? 0.01 / protocol_.speed : 0.01 * time_scale(x),
                              accuracy().tolerance, integrand,
                              run().traits.keeps_faces ? 1e-280 : 1);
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
  if (run().traits.perturbed || !run().scoring.is_plain()) w_ = position_of(x);
  else take_logs(w_ = x);
  // A rule of rounds moves by its history, so its portrait shows the flow that it follows on
  // average.
  if (rule().motion != Motion::rounds) drift(w_, drift_);
  game().play(w_);
  game().strategy_rate(drift_, rate);
}

double StrategicDynamics::time_scale(const Vector& /*x*/) {
  return run().traits.unit_speed ? 1 : 1 / (spec().width() + run().scoring.exploration);
}

Task StrategicDynamics::find_rests(const Findings& findings, std::vector<Rest>& rests) {
  return find_classical_rests(*this, *findings.strategic, rests);
}

}  // namespace saddle
