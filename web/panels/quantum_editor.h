#pragma once

#include "web/panels/form.h"

namespace saddle {

void quantum_editor(Form& form);

}  // namespace saddle
