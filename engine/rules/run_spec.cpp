#include "engine/rules/run_spec.h"

#include "engine/rules/catalogue.h"

namespace saddle {

bool RunSpec::is_plain_flow() const { return rule->motion == Motion::flow && !policy_field; }

bool RunSpec::keeps_faces() const {
  return rule->motion == Motion::flow || rule->motion == Motion::stepped;
}

}  // namespace saddle
