#include "engine/studies/sweep.h"

#include "engine/rules/run_settings.h"

namespace saddle {

std::optional<Scenario> SweepRequest::at(const Scenario& scenario, Index run, double across,
                                         double up) const {
  Json changes = one_run_of(base, run, cutoff);
  set_swept_value(changes, x, across);
  if (y) set_swept_value(changes, *y, up);
  try {
    return scenario.with(changes);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

// The lines that are new in each lattice are dealt to the shares in turn. They run along the step,
// if that is swept, since the cells of such a line can share one scenario.
std::vector<SweepPlace> SweepRequest::places() const {
  std::vector<SweepPlace> own;
  for (Index k = share.index; k < runs * points && !y; k += share.count)
    own.push_back({k % runs, k / runs});
  for (Index stride = kCoarsestStride; stride > 0 && y; stride /= 2) {
    for (Index line = 0; line < points; line += stride) {
      const Index turn =
          line / (line % kCoarsestStride == 0 ? kCoarsestStride : 2 * (line & -line));
      if (turn % share.count != share.index) continue;
      for (Index along = 0; along < points; along += stride) {
        if (stride < kCoarsestStride && (line | along) % (2 * stride) == 0) continue;
        for (Index run = 0; run < runs; ++run)
          own.push_back(y->setting == kStepId ? SweepPlace{run, line, along, stride}
                                              : SweepPlace{run, along, line, stride});
      }
    }
  }
  return own;
}

std::vector<SweepPlace> SweepRequest::single_places() const {
  SweepRequest whole = *this;
  whole.share = {0, 1};
  const std::vector<SweepPlace> all = whole.places();
  std::vector<SweepPlace> own;
  for (Index k = share.index; k < std::ssize(all); k += share.count) own.push_back(all[k]);
  return own;
}

}  // namespace saddle
