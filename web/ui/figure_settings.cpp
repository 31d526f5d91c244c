#include <format>

#include "engine/scenario/sweep.h"
#include "engine/scenario/view.h"
#include "web/figures/catalogue.h"
#include "web/figures/plane.h"
#include "web/ui/panels.h"

namespace saddle {
namespace {

void axes_settings(Form& form, Index count) {
  const auto names = form.scenario().game().smooth().variables();
  if (names.size() <= 2) return;
  Options options;
  for (const std::string& name : names) options.push_back({name, name});
  const std::vector<Index> shown = shown_variables(form.scenario(), 3);
  for (Index k = 0; k < count; ++k) {
    form.select(
        {std::format("view.axes.{}", k), std::array{"First axis", "Second axis", "Third axis"}[k],
         "The variable on this axis of the portrait."},
        options, names[shown[k]], [&](Json& scenario, const Json& chosen) {
          Json& axes = scenario["view"]["axes"] = Json::array();
          for (const Index variable : shown)
            axes.push_back(names[chosen == names[variable] ? shown[k] : variable]);
          axes[k] = chosen;
        });
  }
}

void sweep_axis_settings(Form& form, const std::string& key, bool parameters_first) {
  const auto axis = sweep_axis(form.scenario(), key, parameters_first);
  if (!axis) return;
  const std::vector<SweepAxis> choices = sweep_choices(form.scenario());
  Options options;
  for (const SweepAxis& choice : choices) options.push_back({choice.setting, choice.label});
  const std::string name = "view.sweep." + key;
  const Form::Setter set = Form::at("/view/sweep/" + key);
  form.select(
      {name, key == "x" ? "Sweep" : "Against", "The setting that is varied."}, options,
      axis->setting, [&](Json& scenario, const Json& chosen) {
        set(scenario,
            std::ranges::find(choices, chosen.get<std::string>(), &SweepAxis::setting)->json());
      });
  form.labelled_text({name + ".range", "From, to", "The two ends of the sweep."},
                     list_text(axis->json()["range"]),
                     [=](Json& scenario, const std::string& text) {
                       Json changed = axis->json();
                       changed["range"] = cell_list(text);
                       set(scenario, changed);
                     });
  if (axis->range.low > 0) {
    form.setting(name, flag("log", "Logarithmic", "Spaces the values by equal ratios."),
                 axis->json(), [=](Json& scenario, const Json& log) {
                   Json changed = axis->json();
                   changed["log"] = log;
                   set(scenario, changed);
                 });
  }
}

/// Searches on from the clock, and moves the clock to what it finds.
void next_return(Form& form, const Scene& scene) {
  auto& search = form.memory().return_search;
  if (form.buttons(
          {{"view.nextReturn", search.after ? "Cancel the search" : "Jump to the next return",
            "Finds the next closest approach to the start within this distance."}})) {
    search = {search.after ? std::nullopt : std::optional(scene.clock * (1 + 1e-12))};
  }
  if (search.after) {
    const Packet& found = scene.jobs.request({{"job", "next-return"},
                                              {"focus", scene.scenario.focus()},
                                              {"after", *search.after},
                                              {"within", scene.scenario.view("within")}},
                                             Needs::numbers);
    const std::string steps = count_text(found.head.value("steps", 0.0));
    search.outcome = std::format("Searched {} steps…", steps);
    if (is_current(found) && is_done(found))
      search = {std::nullopt, std::format("None within {} steps.", steps)};
    if (!search.after && found.head.contains("moment")) {
      search.outcome = std::format("Within {} at {}.", number_text(found.head["distance"]),
                                   number_text(found.head["moment"], 7));
      form.session().playback().pause();
      form.session().playback().seek(found.head["moment"]);
    }
  }
  if (!search.outcome.empty()) form.note(search.outcome);
}

/// Shading and contours are drawn on flat portraits only, and a field only where it is whole.
bool is_drawn(const Scenario& scenario, std::string_view id) {
  const Index freedom = scenario.game().freedom();
  if (!is_classical(scenario.kind())) return true;
  if (id == "particles" || id == "streamlines") return freedom == 2 || freedom == 3;
  return id == "contours" ? freedom == 2 : id != "shading" || freedom <= 3;
}

/// The settings that the figures on show have between them.
Words wanted_settings(const Scenario& scenario) {
  Words wanted;
  for (const FigureInfo* figure : shown_figures(scenario)) {
    for (const std::string_view id : figure->settings) {
      if (!std::ranges::contains(wanted, id) && is_drawn(scenario, id)) wanted.push_back(id);
    }
  }
  return wanted;
}

}  // namespace

bool has_figure_settings(const Scenario& scenario) {
  return scenario.can_edit("figures") && !wanted_settings(scenario).empty();
}

void figure_settings(Form& form, const Scene& scene) {
  const Scenario& scenario = form.scenario();
  Words wanted = wanted_settings(scenario);
  if (wanted.empty() || !form.section("figures", "Figures")) return;
  const auto take = [&](std::string_view group) { return std::erase(wanted, group) > 0; };
  const bool flat = take("plane axes");
  if (const bool solid = take("space axes"); flat || solid) axes_settings(form, solid ? 3 : 2);
  const bool of_setting = take("sweep x");
  if (take("sweep parameter") || of_setting) {
    sweep_axis_settings(form, "x", !of_setting);
    if (take("sweep y")) sweep_axis_settings(form, "y", false);
    for (const Setting& setting :
         form.fold("view.sweep.more", "Size of the sweep") ? sweep_settings() : Settings()) {
      form.setting("view.sweep", setting, scenario.view().value("sweep", Json::object()),
                   Form::at(std::format("/view/sweep/{}", setting.id)));
    }
  }
  for (const std::string_view id : wanted) {
    form.setting("view", view_setting(id), scenario.view(), Form::at(std::format("/view/{}", id)));
    if (id == "within") next_return(form, scene);
  }
  if (scenario.view().contains("orbits") &&
      form.buttons({{"view.orbits.clear", "Clear the added orbits"}})) {
    form.session().try_edit([](Json& json) { json["view"].erase("orbits"); });
  }
}

}  // namespace saddle
