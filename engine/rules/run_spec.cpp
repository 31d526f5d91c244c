#include "engine/rules/run_spec.h"

#include "engine/formula/rule_program.h"
#include "engine/rules/catalogue.h"

namespace saddle {

bool RunSpec::is_plain_flow() const {
  return rule->motion == Motion::flow && traits.follows_field && !policy_field;
}

bool RunSpec::keeps_faces() const {
  return rule->motion == Motion::flow || rule->motion == Motion::stepped || traits.keeps_faces;
}

bool RunSpec::is_timed() const {
  return formula && formula->program->uses(RuleProgram::Act::clock);
}

bool RunSpec::can_linearise() const {
  return optimizer.descent <= Descent::momentum &&
         (!formula || formula->program->is_linear_in_memory());
}

}  // namespace saddle
