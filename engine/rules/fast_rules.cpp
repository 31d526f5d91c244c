#include "engine/rules/alternating.h"
#include "engine/rules/formula_rule.h"
#include "engine/rules/opponent_aware.h"
#include "engine/rules/unrolled.h"

namespace saddle {

// This file is built for speed, and its copies are the ones that the linker keeps. The catalogue,
// which makes the rules, is built for size.
template class Machine<double>;
template class Machine<float>;
template class FormulaRule<double>;
template class FormulaRule<float>;
template class Optimizer<double>;
template class Optimizer<float>;
template class Alternating<double>;
template class Alternating<float>;
template class Unrolled<float>;
template class OpponentAware<double>;
template class Shaping<double, false>;
template class Shaping<double, true>;

}  // namespace saddle
