#include "web/panels/game_panel.h"

#include <format>

#include "engine/families/smooth/smooth_spec.h"
#include "engine/formats/matrix_text.h"
#include "engine/formats/quantum_text.h"
#include "engine/math/hermitian.h"
#include "engine/math/random.h"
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

/// Draws a parameter's slider by `draw(id, shape, value, setter)`.
auto parameter_slider(Form& form, const std::string& name, const auto& draw) {
  const double value = form.scenario().parameters().at(name);
  return draw(Named{"parameter." + name, name, "A number that the game's formulas may use."},
              real("", "", "", 0, {}, slider_range(form, name, value)), value,
              [name](Json& scenario, const Json& cell) { set_parameter(scenario, name, cell); });
}

void parameter_row(Form& form, const std::string& name, bool removable) {
  const Box spare = parameter_slider(form, name, [&](const auto&... slider) {
    return form.slider(slider..., removable ? 22 : 0);
  });
  if (!removable || !form.ui().button({"parameter." + name + ".remove", "Remove " + name,
                                       "Removes this parameter, if nothing uses it."},
                                      spare, Look::quiet, Icon::close))
    return;
  form.session().try_edit([&](Json& scenario) { remove_parameter(scenario, name); });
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
  Named id{std::format("start.{}", player), game.players[player]};
  if (!start.is_array()) {
    id.help = "A density matrix, typed or pasted, or the word random.";
    form.caption(id.label);
    return form.text(
        id, density_text(form.scenario(), player),
        [player](Json& json, const std::string& text) { set_density(json, player, text); });
  }
  id.help = game.can.shares   ? "A probability for each strategy."
            : game.can.scores ? "The Bloch vector x, y, z."
                              : "The values of this player's variables.";
  if (!game.can.scores)
    id.label = list_text(game.as<SmoothSpec>().losses.players[player].variables);
  form.labelled_text(id, list_text(start), [player](Json& json, const std::string& text) {
    set_player_start(json, player, cell_list(text));
  });
}

void start_section(Form& form) {
  const Scenario& scenario = form.scenario();
  if (!has_start(scenario) || !form.section(Part::start, "Start")) return;
  for (int player = 0; player < scenario.game().count(); ++player) start_field(form, player);
  const GameSpec& game = scenario.game();
  const bool smooth = !game.can.scores;
  const auto pressed =
      form.buttons({{"start.random", "Random", "Draws another start."},
                    {"start.centre", smooth ? "All ones" : "Centre",
                     smooth ? "Sets every variable to 1." : "The uniform strategy, or I/n."}});
  if (pressed)
    form.session().try_edit([&](Json& json) {
      set_start(json, *pressed == 0 ? next_random_start(scenario) : game.state_json(game.centre()));
    });
}

void game_editor(Form& form) {
  switch (lab_of(form.scenario().game())) {
    case Lab::quantum: return quantum_editor(form);
    case Lab::matrix: return classical_editor(form);
    case Lab::gradient: return smooth_editor(form);
    case Lab::gan: return gan_editor(form);
  }
}

}  // namespace

void parameter_strip(Form& form) {
  for (const std::string& name : form.scenario().parameter_names())
    parameter_slider(form, name,
                     [&](const auto&... slider) { form.slider_in_row(slider..., kStripRow); });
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
