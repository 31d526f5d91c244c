#pragma once

#include "web/panels/form.h"

namespace saddle {

void quantum_editor(Form& form);

void quantum_start(Form& form, Named id, int player);

}  // namespace saddle
