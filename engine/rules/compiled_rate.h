#pragma once

#include "engine/compiler/trace.h"
#include "engine/math/integrator.h"

namespace saddle {

/// Writes a flow's rate at z in a trace. Returns false if it cannot.
using TracedRate = std::function<bool(Trace& trace, const TracedVector& z, TracedVector& rate)>;

/// A rate that changes to compiled code once that pays. The two must give the same numbers.
Integrator::Rate compiled_when_hot(Integrator::Rate plain, TracedRate traced);

}  // namespace saddle
