#pragma once

#include "web/panels/form.h"

namespace saddle {

void classical_editor(Form& form);

}  // namespace saddle
