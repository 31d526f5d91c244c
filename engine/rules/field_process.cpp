#include "engine/rules/field_process.h"

namespace saddle {

Lanes* StepWorks::lane_for(Step steps, const Vector& w) {
  const bool unmasked = CompiledStep::is_unmasked(w);
  auto& [wanted, lane] = tracks_[unmasked ? 1 : 0];
  const bool was_cold = wanted < Kernel::kWorthCompiling;
  wanted += steps;
  if (was_cold && wanted >= Kernel::kWorthCompiling) lane = compile(unmasked);
  return lane ? &*lane : nullptr;
}

// Beside the step go the last position, the time with what rounding took from it, and the tally.
std::optional<Lanes> StepWorks::compile(bool unmasked) {
  if (tally.size > 0 && !tally.traced) return std::nullopt;
  const auto step = CompiledStep::of(
      game, run, {.alone = true, .unmasked = unmasked}, [&](const CompiledStep::Moment& now) {
        const TracedVector slots = now.trace.slots(now.w.size() + 2 + tally.size);
        TracedVector next = slots;
        next.head(now.w.size()) = now.w;
        Traced* const time = &next[now.w.size()];
        add_compensated(time[0], time[1], now.eta);
        if (tally.size > 0) tally.traced(now.game, now.steps, now.w, time + 2);
        now.trace.keep(slots, next);
      });
  if (!step || !step->kernel.is_compiled()) return std::nullopt;
  Lanes lane(*step);
  lane.add(*step, Vector::Zero(game.size()), 0, {});
  return lane;
}

FieldProcess::FieldProcess(std::shared_ptr<StepWorks> works, const Vector& start,
                           Random::Path noise)
    : SteppedProcess(works->run, works->method.blank_memory(), start),
      works_(std::move(works)),
      noise_(noise),
      sums_(Vector::Zero(works_->tally.size)) {}

const Method<double>& FieldProcess::method() {
  if (works_->run.next.get() == phase_) works_ = works_->next;
  return works_->method;
}

void FieldProcess::step_to(Step goal) {
  if (Lanes* const lane = works_->lane_for(goal - steps_, w_)) advance_in(*lane, goal);
  if (works_->noisy != nullptr) works_->noisy->follow(noise_);
  while (steps_ < goal && !diverged_) {
    if (sums_.size() > 0)
      works_->tally.add(works_->game, static_cast<double>(steps_), w_, sums_.data());
    step(works_->method);
  }
}

void FieldProcess::each_part(const CompiledStep& step, const auto& exchange) {
  const Index time = step.beside().begin + w_.size();
  exchange(w_.data(), w_.size(), step.w().begin);
  exchange(memory_.data(), memory_.size(), step.memory().begin);
  exchange(before_.data(), w_.size(), step.beside().begin);
  exchange(&time_, 1, time);
  exchange(&lost_time_, 1, time + 1);
  exchange(sums_.data(), sums_.size(), time + 2);
}

void FieldProcess::advance_in(Lanes& lane, Step goal) {
  // An engine puts its optimised code in place only between calls.
  constexpr Step most_at_once = 2048;
  Lanes::Slots slots = lane.slots(0);
  slots[CompiledStep::kSteps] = static_cast<double>(steps_);
  slots[CompiledStep::kStepSize] = works_->method.schedule.size;
  lane.step().start().of(slots) = *start_;
  lane.follow(0, noise_);
  each_part(lane.step(), [&](const double* numbers, Index count, Index first) {
    for (Index i = 0; i < count; ++i) slots[first + i] = numbers[i];
  });
  do {
    lane.advance(static_cast<int>(std::min(goal - steps_, most_at_once)));
    steps_ = lane.steps(0);
  } while (steps_ < goal && !lane.diverged(0));
  each_part(lane.step(), [&](double* numbers, Index count, Index first) {
    for (Index i = 0; i < count; ++i) numbers[i] = slots[first + i];
  });
}

}  // namespace saddle
