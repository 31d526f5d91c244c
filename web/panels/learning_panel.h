#pragma once

#include "web/panels/form.h"

namespace saddle {

/// The runs, when they stop, and the settings of the figures on show.
void learning_panel(Form& form, const Scene& scene);
bool has_learning_panel(const Scenario& scenario);

}  // namespace saddle
