#pragma once

#include "engine/base/node.h"
#include "engine/rules/catalogue.h"

namespace saddle {

/// Gives a run the formula of its built-in rule, if that has one.
void add_own_formula(RunSpec& run, const RunContext& context);
/// Gives a run a typed formula, with the traits that it is found to have. Refuses one that means
/// nothing in the game.
void add_typed_formula(RunSpec& run, const Node& text, const RunContext& context);
/// Gives the parameters of a stepped run's formula other values. Returns false if it then has other
/// traits.
bool tune_formula(RunSpec& run, std::span<const double> parameters);
/// The setting of a built-in rule that is the parameter of its formula, if there is one.
const Setting* formula_setting(const RuleInfo& rule);

}  // namespace saddle
