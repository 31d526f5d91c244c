#include "web/panels/figure_settings.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/scenario/section_plane.h"
#include "engine/scenario/sweep_axis.h"
#include "engine/scenario/view.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/returns.h"
#include "web/figures/catalogue.h"
#include "web/figures/gradient/plane.h"
#include "web/figures/shared/chaos.h"
#include "web/figures/shared/names.h"

namespace saddle {
namespace {

void axes_settings(Form& form, Index count) {
  const auto& names = form.scenario().game().as<SmoothSpec>().variables;
  if (names.size() <= 2) return;
  Options options;
  for (const std::string& name : names) options.push_back({name, name});
  const std::vector<Index> shown = shown_variables(form.scenario(), 3);
  for (Index k = 0; k < count; ++k) {
    form.select(
        {fmt::format("view.axes.{}", k), std::array{"First axis", "Second axis", "Third axis"}[k],
         "The variable on this axis of the portrait."},
        options, names[shown[k]], [&](Edit& edit, const Json& chosen) {
          std::vector<std::string> axes;
          for (const Index variable : shown)
            axes.push_back(names[chosen == names[variable] ? shown[k] : variable]);
          axes[k] = chosen;
          set_view(edit.json, &ViewSpec::axes, axes);
        });
  }
}

void sweep_axis_settings(Form& form, SweepSlot slot, std::optional<Index> run,
                         bool parameters_first) {
  const auto axis = sweep_axis(form.scenario(), slot, run, parameters_first);
  if (!axis) return;
  const std::vector<SweepAxis> choices = sweep_choices(form.scenario(), run);
  Options options;
  for (const SweepAxis& choice : choices) options.push_back({choice.setting, choice.label});
  const std::string name = "view.sweep." + key_of(slot);
  form.select({name, slot == &SweepSpec::x ? "Sweep" : "Against", "The setting that is varied."},
              options, axis->setting, [&](Edit& edit, const Json& chosen) {
                set_sweep_axis(
                    edit.json, slot,
                    *std::ranges::find(choices, chosen.get<std::string>(), &SweepAxis::setting));
              });
  form.labelled_text({name + ".range", "From, to", "The two ends of the sweep."},
                     list_text(axis->range), [=](Edit& edit, const std::string& text) {
                       set_sweep_range(edit.json, slot, *axis, cell_list(text));
                     });
  if (axis->range.low <= 0) return;
  form.setting(name, sweep_log_setting(), axis->log, [=](Edit& edit, const Json& log) {
    set_sweep_axis(edit.json, slot, {axis->setting, axis->range, log});
  });
}

void section_settings(Form& form) {
  const Scenario& scenario = form.scenario();
  const SectionSpec& section = scenario.view().section;
  const std::vector<Coordinate> coordinates = scenario.game().coordinates();
  Options options;
  for (const Coordinate& one : coordinates)
    options.push_back(
        {one.symbol, one.symbol == one.name ? one.name : one.symbol + ": " + one.name});
  form.labelled_text({"view.section.plane", "Plane",
                      fmt::format("An equation such as {} = {}, in the names that the axes have. "
                                  "Left empty, it is chosen for you.",
                                  options[0].id, options.back().id)},
                     section.plane, [axes = section.axes](Edit& edit, const std::string& text) {
                       const std::string plane = boost::trim_copy(text);
                       if (!plane.empty()) const SectionPlane checked(plane, edit.before);
                       set_view(edit.json, &ViewSpec::section, {plane, axes});
                     });
  const std::array<Index, 2> shown = section_axes(scenario);
  for (const int k : {0, 1}) {
    form.select({fmt::format("view.section.axes.{}", k), k == 0 ? "Across" : "Up",
                 "The coordinate on this axis of the section."},
                options, options[shown[k]].id, [&](Edit& edit, const Json& chosen) {
                  std::vector axes{options[shown[0]].id, options[shown[1]].id};
                  axes[k] = chosen;
                  set_view(edit.json, &ViewSpec::section, {section.plane, axes});
                });
  }
}

std::string search_text(const Scene& scene, const NextReturn::Report& next) {
  const std::string run = run_name(scene.scenario, scene.scenario.focus());
  const std::string steps = count_text(static_cast<double>(next.steps));
  const std::string stop = next.ended ? fmt::format("before it ends at step {}", steps)
                                      : fmt::format("in {} steps", steps);
  if (!next.nearest) return fmt::format("{} never turns back toward its start {}.", run, stop);
  const std::string nearest = fmt::format("{} at {}", number_text(next.nearest->distance),
                                          number_text(next.nearest->moment, 7));
  return next.nearest->distance <= scene.view().within
             ? fmt::format("Within {}.", nearest)
             : fmt::format("{} does not come so near {}. Its nearest is {}.", run, stop, nearest);
}

/// Searches on from the clock, and moves the clock to what it finds.
void next_return(Form& form, const Scene& scene) {
  auto& search = form.memory().return_search;
  const Scenario& now = scene.scenario;
  if (const auto& was = search.scenario;
      was && !(was->same_numbers(now) && was->focus() == now.focus() &&
               was->view().within == now.view().within))
    search = {};
  if (form.buttons(
          {{"view.nextReturn", search.after ? "Cancel the search" : "Jump to the next return",
            "Finds the next closest approach to the start within this distance."}})) {
    search = {form.session().document().current(),
              search.after ? std::nullopt : std::optional(scene.clock * (1 + 1e-12))};
  }
  if (search.after) {
    const auto& next = scene.jobs.request<NextReturn>(
        {now.focus(), *search.after, now.view().within}, Needs::numbers);
    search.outcome = fmt::format("Searched {} steps…", count_text(static_cast<double>(next.steps)));
    if (next.current() && next.done)
      search = {search.scenario, std::nullopt, search_text(scene, next)};
    if (!search.after && next.nearest && next.nearest->distance <= now.view().within) {
      form.session().playback().pause();
      form.session().playback().seek(next.nearest->moment);
    }
  }
  if (!search.outcome.empty()) form.note(search.outcome);
}

/// Shading and contours are drawn on flat portraits only, and a field only where it is whole.
bool is_drawn(const Scenario& scenario, std::string_view id) {
  const Index freedom = scenario.game().freedom();
  if (id == "banded") return !scenario.game().can.sampled;
  if (!scenario.game().can.shares) return true;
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
  return scenario.can_edit(Part::figures) && !wanted_settings(scenario).empty();
}

void figure_settings(Form& form, const Scene& scene) {
  const Scenario& scenario = form.scenario();
  Words wanted = wanted_settings(scenario);
  if (wanted.empty() || !form.section(Part::figures, "Figures")) return;
  const auto take = [&](std::string_view group) { return std::erase(wanted, group) > 0; };
  const bool flat = take("plane axes");
  if (const bool solid = take("space axes"); flat || solid) axes_settings(form, solid ? 3 : 2);
  if (take("section")) section_settings(form);
  const bool of_setting = take("sweep x");
  if (take("sweep parameter") || of_setting) {
    const bool map = take("sweep y");
    const auto run = map || !of_setting ? swept_run(scenario, map ? 2 : 1) : std::nullopt;
    sweep_axis_settings(form, &SweepSpec::x, run, !of_setting);
    if (map) sweep_axis_settings(form, &SweepSpec::y, run, false);
    for (const Setting& setting : form.fold("view.sweep.more", "Size of the sweep")
                                      ? sweep_settings(scenario.game().can.sampled)
                                      : Settings()) {
      form.setting("view.sweep", setting, Json(scenario.view().sweep)[setting.id],
                   [id = setting.id](Edit& edit, const Json& value) {
                     set_sweep_setting(edit.json, id, value);
                   });
    }
  }
  for (const std::string_view id : wanted) {
    form.setting("view", view_setting(id), view_value(scenario, view_setting(id)),
                 [id](Edit& edit, const Json& value) { set_view_setting(edit.json, id, value); });
    if (id == "within") next_return(form, scene);
  }
  if (!scenario.view().orbits.empty() &&
      form.buttons({{"view.orbits.clear", "Clear the added orbits"}})) {
    form.session().edit([](Edit& edit) { clear_view(edit.json, &ViewSpec::orbits); });
  }
}

}  // namespace saddle
