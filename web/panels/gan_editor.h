#pragma once

#include "web/panels/form.h"

namespace saddle {

void gan_editor(Form& form);

}  // namespace saddle
