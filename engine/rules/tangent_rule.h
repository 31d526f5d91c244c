#pragma once

#include "engine/rules/rule.h"

namespace saddle {

/// The derivative of a formula's step, at the point where it is held, as a rule. Its steps are to
/// be taken in the game whose field is J·δw.
std::unique_ptr<Rule<double>> tangent_rule(const RuleFormula& formula, Index size);

}  // namespace saddle
