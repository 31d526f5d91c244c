#pragma once

#include "engine/rules/catalogue.h"

namespace saddle {

/// Gives a run whose rules have been read the penalty that is written at `node`.
void add_penalty(RunSpec& run, const Node& node, const Capabilities& can);

}  // namespace saddle
