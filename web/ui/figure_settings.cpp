#include <format>

#include "engine/scenario/view.h"
#include "web/figures/catalogue.h"
#include "web/ui/panels.h"

namespace saddle {

void figure_settings(Form& form, const Scene& /*scene*/) {
  const Scenario& scenario = form.scenario();
  Words wanted;
  for (const FigureInfo* figure : shown_figures(scenario)) {
    for (const std::string_view id : figure->settings) {
      if (!std::ranges::contains(wanted, id)) wanted.push_back(id);
    }
  }
  if (wanted.empty() || !form.section("figures", "Figures")) return;
  for (const std::string_view id : wanted)
    form.setting("view", view_setting(id), scenario.view(), Form::at(std::format("/view/{}", id)));
  if (scenario.view().contains("orbits") &&
      form.buttons({{"view.orbits.clear", "Clear the added orbits"}})) {
    form.session().try_edit([](Json& json) { json["view"].erase("orbits"); });
  }
}

}  // namespace saddle
