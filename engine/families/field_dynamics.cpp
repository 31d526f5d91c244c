#include "engine/families/field_dynamics.h"

#include "engine/families/game_spec.h"
#include "engine/rules/formula_flows.h"

namespace saddle {
namespace {

/// What a step would add to a tally, as a function of a flow's own state.
Integrator::Integrand integrand_of(Game<double>& game, Tally tally,
                                   const FlowProcess::Conversion& to_position) {
  return {tally.size, [&game, add = std::move(tally.add), to_position, w = Vector()](
                          const ConstView& z, View out) mutable {
            out.setZero();
            if (!to_position) return add(game, 0, z, out.data());
            to_position(w = z);
            add(game, 0, w, out.data());
          }};
}

}  // namespace

FieldDynamics::FieldDynamics(const GameSpec& spec, RunSpec run, const Conditions& conditions,
                             std::unique_ptr<Game<double>> game)
    : Dynamics(spec, std::move(run), conditions), game_(std::move(game)) {
  if (rule().make == nullptr) return;
  const RunSpec& own = this->run();
  if (own.noise) noisy_ = with_noise(*game_, *own.noise);
  if (noisy_) noisy_->follow(path());
  method_.emplace(Method<double>::of(noisy_ ? *noisy_ : *game_, own, step()));
  if (own.next) later_ = with(*own.next);
  untallied_ = works_with({});
}

std::shared_ptr<StepWorks> FieldDynamics::works_with(const Tally& tally) {
  if (tally.size == 0 && untallied_) return untallied_;
  return std::make_shared<StepWorks>(*game_, noisy_.get(), run(), *method_, tally,
                                     later_ ? later_->works_with(tally) : nullptr);
}

// A guarantee holds from the centre, wherever the scenario starts.
const Vector& FieldDynamics::start() {
  if (start_.size() == 0)
    start_ = position_of(run().guarantee ? spec().centre() : conditions().start);
  return start_;
}

std::unique_ptr<Process> FieldDynamics::process(Tally tally) {
  return process_at(start(), std::move(tally));
}

std::unique_ptr<Process> FieldDynamics::process_at(const Vector& w, Tally tally) {
  if (method_) return std::make_unique<FieldProcess>(works_with(tally), w, path());
  Reporting reporting{step().size};
  if (const auto& stop = conditions().stop; stop && !stop->in_steps)
    reporting = {step().size, steps_until(*stop), stop->amount};
  return flow_at(w, std::move(tally), reporting);
}

std::unique_ptr<Process> FieldDynamics::process_from(const Vector& x) {
  return method_ ? process_at(position_of(x)) : flow_at(position_of(x), {}, {0.05 * time_scale(x)});
}

std::unique_ptr<FieldDynamics> FieldDynamics::with(const RunSpec& other) const {
  return std::unique_ptr<FieldDynamics>(
      boost::polymorphic_downcast<FieldDynamics*>(spec().dynamics(other, conditions()).release()));
}

std::unique_ptr<Process> FieldDynamics::flow_at(const Vector& w, Tally tally, Reporting reporting) {
  return std::make_unique<FlowProcess>(
      integrator({w, w}, integrand_of(*game_, std::move(tally), conversion())), conversion(), w,
      reporting);
}

std::unique_ptr<Process> FieldDynamics::flow_resumed(const Vector& w, double time,
                                                     double duration) {
  return std::make_unique<FlowProcess>(integrator({w, start(), time}, {}), conversion(), w,
                                       Reporting{duration});
}

std::unique_ptr<Integrator> FieldDynamics::integrator(const Outset& from,
                                                      const Integrator::Integrand& integrand) {
  return flow_within(game_->bounds(), flow_rate(from.start), with_time(from.w, from.time),
                     spec().width(), accuracy(), integrand);
}

const Integrator::Rate& FieldDynamics::flow_rate(const Vector& start) {
  if (!rate_ || rate_start_ != start)
    rate_ = at_rates(
        run().traits.follows_field ? descent(*game_) : formula_rate(*run().formula, *game_, start),
        run().players);
  rate_start_ = start;
  return rate_;
}

Vector FieldDynamics::with_time(const Vector& state, double time) const {
  return run().is_timed() ? Vector((Vector(state.size() + 1) << state, time).finished()) : state;
}

FlowProcess::Conversion FieldDynamics::conversion() const {
  if (!run().is_timed() && !game_->bounds().any()) return {};
  return [&game = *game_](Vector& z) {
    z.conservativeResize(game.size());
    game.bounds().clip(z);
  };
}

void FieldDynamics::drift(const Vector& w, Vector& rate) {
  if (method_) {
    Matrix none;
    method_->rule->direction({*game_, method_->optimizer, none, 1, step().size, kLate, start()}, w,
                             rate);
    apply_rates(run().players, rate = -rate);
  } else {
    flow_rate(start())(w, rate);
  }
  game_->bounds().slide(w, rate);
}

double FieldDynamics::unrest(const Vector& w) {
  if (!run().traits.perturbed) return residual(w);
  Vector rate(w.size());
  if (!spec().can.shares || run().scoring.exploration > 0) drift(w, rate);
  else velocity(game().strategies(w), rate);
  return rate.norm() * (run().traits.unit_speed ? spec().width() : 1);
}

}  // namespace saddle
