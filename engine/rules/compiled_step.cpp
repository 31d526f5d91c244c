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

  // Checking w rather than the next one lets that stay in registers until the next step.
  const Traced square = ordered_dot(w.data(), w.data(), size);
  trace.keep(unsound, unsound + 0 * square);
  const Traced clock = steps + 1;
  const Traced eta = method.schedule.decayed(step_size, clock);
  MatrixOf<Traced> memory = remembered.reshaped(size, method.memories());
  TracedVector next(size);
  method.step({method.game, method.optimizer, memory, 2, eta, clock, start, method.first}, w, next);
  if (beside) beside({trace, exact, w, steps, eta});

  trace.keep(steps, clock);
  trace.keep(w, next);
  trace.keep(remembered, memory.reshaped());
}

std::vector<Traced> dials_of(Trace& trace, const RunSpec& run) {
  std::vector<Traced> dials;
  for (Index k = 0; run.formula && k < std::ssize(run.formula->parameters); ++k)
    dials.push_back(trace.constant({run.formula->parameters[k], Dial{Dial::List::rule, k}}));
  return dials;
}

}  // namespace

std::optional<CompiledStep> CompiledStep::of(Game<double>& game, const RunSpec& run, Use use,
                                             const Beside& beside) {
  const auto is_traceable = [](const RunSpec& own) { return own.rule->make_traced != nullptr; };
  if (!std::ranges::all_of(run.rules(), is_traceable)) return std::nullopt;
  Vector memory;
  auto kernel = Trace::compile(use.alone, [&](Trace& trace) {
    if (use.unmasked) trace.impossible = kMasked;
    const auto exact = game.traced(trace);
    if (!exact) return;
    const auto noisy = run.noise ? with_noise(*exact, *run.noise) : nullptr;
    if (run.noise && !noisy) return;
    if (noisy) noisy->feed_from(trace);
    const auto method = Method<Traced>::of(noisy ? *noisy : *exact, run, run.step);
    method.rule->tune(dials_of(trace, run));
    trace_step(trace, method, *exact, beside);
    memory =
        method.blank_memory().reshaped().unaryExpr([](const Traced& one) { return one.value; });
  });
  if (!kernel) return std::nullopt;
  return CompiledStep{std::move(*kernel), game.size(), std::move(memory)};
}

}  // namespace saddle
