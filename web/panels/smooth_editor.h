#pragma once

#include "web/panels/form.h"

namespace saddle {

void smooth_editor(Form& form);

}  // namespace saddle
