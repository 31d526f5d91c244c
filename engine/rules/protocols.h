#pragma once

#include <functional>

#include "engine/base/fields.h"

namespace saddle {

/// A revision protocol: how the shares x of one player move, given what each strategy earns, u.
struct Protocol {
  std::function<void(const ConstView& x, const ConstView& u, View rate)> rate;
  /// Only for a protocol whose rate jumps, which an adaptive integrator cannot follow: moves x on
  /// by the time h, with u held fixed.
  std::function<void(const ConstView& u, double h, View x)> revise;
  /// A bound on the rate, which sets the size of the first step.
  double speed = 1;
};

struct MutationOptions {
  double mutation;
};
BOOST_DESCRIBE_STRUCT(MutationOptions, (), (mutation))

struct LogitOptions {
  double temperature;
};
BOOST_DESCRIBE_STRUCT(LogitOptions, (), (temperature))

// Each is for payoffs of this width.
Protocol replicator(double width);
Protocol replicator_with_mutation(MutationOptions options, double width);
Protocol logit(LogitOptions options, double width);
Protocol smith(double width);
Protocol brown_von_neumann_nash(double width);
Protocol projection(double width);
Protocol best_response(double width);

/// The best reply to gains u. Ties, to within rounding at this width of payoffs, share it evenly.
void best_reply(const ConstView& u, double width, View reply);

}  // namespace saddle
