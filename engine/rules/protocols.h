#pragma once

#include <functional>

#include "engine/base/fields.h"
#include "engine/rules/jumping_flows.h"

namespace saddle {

/// A revision protocol: how the shares x of one player move, given what each strategy earns, u.
struct Protocol {
  std::function<void(const ConstView& x, const ConstView& u, View rate)> rate;
  /// Only for a protocol whose rate jumps, which a plain adaptive integrator cannot follow.
  decltype(&best_response_flow) flow = nullptr;
  /// A bound on the rate, which sets the size of the first step.
  double speed = 1;
};

// Each is for payoffs of this width.
Protocol replicator(double width);
Protocol smith(double width);
Protocol projection(double width);
Protocol best_response(double width);

/// Gains near `top` that differ by less than this are tied.
inline double tie_margin(double top, double width) { return 1e-12 * width + 1e-15 * std::abs(top); }
/// The best reply to gains u. Ties, to within rounding at this width of payoffs, share it evenly.
void best_reply(const ConstView& u, double width, View reply);

}  // namespace saddle
