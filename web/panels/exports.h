#pragma once

#include "web/figures/catalogue.h"
#include "web/session/session.h"
#include "web/widgets/controls.h"

namespace saddle {

/// What the Export menu offers for a scenario.
Options export_options(const Scene& scene);
void perform_export(Session& session, const Scene& scene, const std::string& id);
/// `format` is "svg" or "png". It waits for any long work behind the figure.
void export_figure(Session& session, const FigureInfo& info, const std::string& format);

/// What the dialog for figures and videos offers.
Json export_choices(const Scene& scene);

}  // namespace saddle
