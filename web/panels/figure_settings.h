#pragma once

#include "web/panels/form.h"

namespace saddle {

/// The settings of the figures on show.
void figure_settings(Form& form, const Scene& scene);
bool has_figure_settings(const Scenario& scenario);

}  // namespace saddle
