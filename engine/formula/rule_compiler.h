#pragma once

#include "engine/formula/rule_program.h"

namespace saddle {

/// Fills in a program from its source.
void compile_rule(RuleProgram& program, const Parameters& parameters);

}  // namespace saddle
