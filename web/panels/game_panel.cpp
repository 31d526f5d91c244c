#include "web/panels/game_panel.h"

#include <fmt/format.h>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/sweep_axis.h"
#include "web/panels/classical_editor.h"
#include "web/panels/gan_editor.h"
#include "web/panels/layout.h"
#include "web/panels/quantum_editor.h"
#include "web/panels/smooth_editor.h"

namespace saddle {
namespace {

/// A range that was chosen round the value is kept while it holds it, or it would move under the
/// knob.
Interval slider_range(Form& form, const std::string& name, double value) {
  Interval& range = form.memory().slider_ranges[name];
  const bool given = form.scenario().view().sliders.contains(name);
  if (given || range.width() == 0 || value < range.low || value > range.high)
    range = parameter_range(form.scenario(), name);
  return range;
}

Form::Slider parameter_slider(Form& form, const std::string& name) {
  const Scenario& scenario = form.scenario();
  return {
      .id = {"parameter." + name, name, "A number that the game's formulas may use."},
      .shape = real("", "", "", 0, {}, slider_range(form, name, scenario.parameters().at(name))),
      .value = scenario.written_parameters().cells[name],
      .set = [name](Edit& edit, const Json& cell) { set_parameter(edit.json, name, cell); },
      .takes_formula = true};
}

void parameter_row(Form& form, const std::string& name, bool removable) {
  const Box spare = form.slider(parameter_slider(form, name), removable ? 22 : 0);
  if (removable && form.remover({"parameter." + name + ".remove", "Remove " + name,
                                 "Removes this parameter, if nothing uses it."},
                                spare))
    form.session().edit([&](Edit& edit) { remove_parameter(edit, name); });
}

void parameters_section(Form& form) {
  const Scenario& scenario = form.scenario();
  if (scenario.parameters().empty() || !form.section(Part::parameters, "Parameters")) return;
  // A parameter is part of the game, so only someone who may change both can remove it.
  const bool removable = scenario.can_edit(Part::game) && scenario.can_edit(Part::parameters);
  for (const std::string& name : scenario.parameter_names()) parameter_row(form, name, removable);
}

bool has_start(const Scenario& scenario) { return !scenario.game().can.sampled; }

void start_field(Form& form, int player) {
  const GameSpec& game = form.scenario().game();
  const Json& start = form.scenario().written_start()[player];
  Named id{fmt::format("start.{}", player), game.players[player]};
  if (game.can.basis_free) return quantum_start(form, id, player);
  id.help = game.can.shares ? "A probability for each strategy."
                            : "The values of this player's variables.";
  if (!game.can.shares)
    id.label = list_text(game.as<SmoothSpec>().losses.players[player].variables);
  const auto set = [player](Edit& edit, const std::string& text) {
    set_player_start(edit.json, player, cell_list(text));
  };
  if (start.size() <= 3) {
    form.labelled_text(id, list_text(start), set);
  } else {
    form.caption(id.label);
    form.text(id, list_text(start), set);
  }
}

void start_section(Form& form) {
  const Scenario& scenario = form.scenario();
  if (!has_start(scenario) || !form.section(Part::start, "Start")) return;
  if (!scenario.uses_start())
    return form.note(
        "Algorithm 1 always starts from I/n. Other rules use the start, which is kept for them.");
  for (int player = 0; player < scenario.game().count(); ++player) start_field(form, player);
  const GameSpec& game = scenario.game();
  const bool smooth = !game.can.scores;
  const auto pressed =
      form.buttons({{"start.random", "Random", "Draws another start."},
                    {"start.centre", smooth ? "All ones" : "Centre",
                     smooth ? "Sets every variable to 1." : "The uniform strategy, or I/n."}});
  if (!pressed) return;
  form.session().drafts().drop("start.");
  form.session().edit([&](Edit& edit) {
    set_start(edit.json,
              *pressed == 0 ? next_random_start(scenario) : game.state_json(game.centre()));
  });
}

void game_editor(Form& form) {
  const Lab lab = lab_of(form.scenario().game());
  if (form.section_button(
          {"game.new", "New game", "Opens a blank game of this lab. Back returns to this one."}))
    form.session().open(blank_scenario(lab));
  switch (lab) {
    case Lab::quantum: return quantum_editor(form);
    case Lab::matrix: return classical_editor(form);
    case Lab::gradient: return smooth_editor(form);
    case Lab::gan: return gan_editor(form);
  }
}

}  // namespace

void parameter_strip(Form& form) {
  for (const std::string& name : form.scenario().parameter_names())
    form.slider_in_row(parameter_slider(form, name), kStripRow);
}

bool has_game_panel(const Scenario& scenario) {
  const auto shown = [&](Part part) { return !scenario.hides(part); };
  const bool locked_sliders = !scenario.parameters().empty() && shown(Part::parameters) &&
                              !scenario.can_edit(Part::parameters);
  return shown(Part::game) || (has_start(scenario) && shown(Part::start)) || locked_sliders;
}

void game_panel(Form& form) {
  if (form.section(Part::game, "Game")) game_editor(form);
  parameters_section(form);
  start_section(form);
}

}  // namespace saddle
