#include "engine/studies/sweep.h"

namespace saddle {

std::optional<Scenario> SweepRequest::at(const Scenario& scenario, Index run, double i,
                                         double j) const {
  Json changes = one_run_of(base, run, cutoff);
  set_swept_value(changes, x, x.at(i, points));
  if (y) set_swept_value(changes, *y, y->at(j, points));
  try {
    return scenario.with(changes);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

bool try_step(Process& process) {
  const Step next = process.steps() + 1;
  process.advance(next, 200);
  return process.steps() == next && !process.diverged();
}

}  // namespace saddle
