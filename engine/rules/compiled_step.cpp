#include "engine/rules/compiled_step.h"

#include "engine/rules/catalogue.h"
#include "engine/rules/method.h"
#include "engine/rules/noise.h"

namespace saddle {
namespace {

/// Its slots are taken in the order that `CompiledStep` gives.
void trace_step(Trace& trace, const Method<Traced>& method, Game<Traced>& exact,
                const CompiledStep::Beside& beside) {
  const Index size = exact.size();
  const Traced steps = trace.slot();
  const Traced step_size = trace.slot();
  const Traced unsound = trace.slot();
  const TracedVector w = trace.slots(size);
  const TracedVector start = trace.slots(size);
  const TracedVector remembered = trace.slots(size * method.memories());

  const Traced clock = steps + 1;
  const Traced eta = method.schedule.decayed(step_size, clock);
  MatrixOf<Traced> memory = remembered.reshaped(size, method.memories());
  TracedVector next(size);
  method.step(2, clock, eta, memory, start, w, next);
  if (beside) beside({trace, exact, w, steps, eta});

  const Traced square = ordered_dot(next.data(), next.data(), size);
  trace.keep(steps, clock);
  trace.keep(unsound, unsound + (square - square));
  trace.keep(w, next);
  trace.keep(remembered, memory.reshaped());
}

}  // namespace

std::optional<CompiledStep> CompiledStep::of(Game<double>& game, const RunSpec& run, bool alone,
                                             const Beside& beside) {
  const auto exact = run.rule->make_traced != nullptr ? game.traced() : nullptr;
  if (!exact) return std::nullopt;
  const auto noisy = run.noise ? with_noise(*exact, *run.noise) : nullptr;
  if (run.noise && !noisy) return std::nullopt;
  const Method<Traced> method{noisy ? *noisy : *exact, run.rule->make_traced(run, game.size()),
                              Optimizer<Traced>(run.optimizer), run.step};
  auto kernel = Trace::compile(alone, [&](Trace& trace) {
    if (noisy) noisy->feed_from(trace);
    trace_step(trace, method, *exact, beside);
  });
  if (!kernel) return std::nullopt;
  const auto value_of = [](const Traced& constant) { return constant.value; };
  return CompiledStep{std::move(*kernel), game.size(),
                      method.blank_memory().reshaped().unaryExpr(value_of)};
}

}  // namespace saddle
