#include "engine/formula/rule_program.h"

#include <algorithm>

#include "engine/formula/rule_compiler.h"

namespace saddle {

RuleProgram::RuleProgram(std::string_view text, const Parameters& defined) : source(text, defined) {
  compile_rule(*this, defined);
}

bool RuleProgram::uses(Act act) const {
  return std::ranges::contains(code, act, &Instruction::act);
}

bool RuleProgram::is_linear_in_memory() const {
  std::vector<bool> recalls;
  for (const Instruction& one : code) {
    const bool a = one.a >= 0 && recalls[one.a];
    const bool b = one.b >= 0 && recalls[one.b];
    const bool adds = one.op == Op::add || one.op == Op::subtract || one.op == Op::negate;
    const bool scales = one.op == Op::multiply ? !(a && b) : one.op == Op::divide && !b;
    const bool linear =
        one.act == Act::entrywise ? adds || scales : one.act != Act::dot && one.act != Act::softmax;
    if ((a || b) && !linear) return false;
    recalls.push_back(a || b || one.act == Act::recall);
  }
  return true;
}

}  // namespace saddle
