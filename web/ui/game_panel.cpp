#include <format>

#include "engine/math/hermitian.h"
#include "engine/math/random.h"
#include "engine/scenario/matrix_text.h"
#include "engine/scenario/sweep.h"
#include "web/ui/layout.h"
#include "web/ui/panels.h"

namespace saddle {
namespace {

/// A range that was chosen round the value is kept while it holds it, or it would move under the
/// knob.
Interval slider_range(Form& form, const std::string& name, double value) {
  Interval& range = form.memory().slider_ranges[name];
  const bool given = form.scenario().view().value("sliders", Json::object()).contains(name);
  if (given || range.width() == 0 || value < range.low || value > range.high)
    range = parameter_range(form.scenario(), name);
  return range;
}

/// Draws a parameter's slider by `draw(id, shape, value, setter)`.
auto parameter_slider(Form& form, const std::string& name, const auto& draw) {
  const double value = form.scenario().parameters().at(name);
  return draw(Named{"parameter." + name, name, "A number that the game's formulas may use."},
              real("", "", "", 0, {}, slider_range(form, name, value)), value,
              Form::at("/parameters/" + name));
}

void parameter_row(Form& form, const std::string& name, bool removable) {
  const Box spare = parameter_slider(form, name, [&](const auto&... slider) {
    return form.slider(slider..., removable ? 22 : 0);
  });
  if (!removable || !form.ui().button({"parameter." + name + ".remove", "Remove " + name,
                                       "Removes this parameter, if nothing uses it."},
                                      spare, Look::quiet, Icon::close))
    return;
  form.session().try_edit([&](Json& scenario) {
    scenario["parameters"].erase(name);
    if (form.scenario().view().contains("sliders")) scenario["view"]["sliders"].erase(name);
  });
}

void parameters_section(Form& form) {
  const Scenario& scenario = form.scenario();
  if (scenario.parameters().empty() || !form.section("parameters", "Parameters")) return;
  // A parameter is part of the game, so only someone who may change both can remove it.
  const bool removable = scenario.can_edit("game") && scenario.can_edit("parameters");
  for (const auto& [name, unused] : scenario.json()["parameters"].items())
    parameter_row(form, name, removable);
}

bool has_start(const Scenario& scenario) { return scenario.kind() != Kind::gan; }

void start_field(Form& form, int player) {
  const Scenario& scenario = form.scenario();
  const Json& start = scenario.json()["start"][player];
  const bool quantum = scenario.kind() == Kind::quantum;
  Named id{std::format("start.{}", player), scenario.game().players[player]};
  if (start.is_array()) {
    id.help = quantum                           ? "The Bloch vector x, y, z."
              : scenario.kind() == Kind::smooth ? "The values of this player's variables."
                                                : "A probability for each strategy.";
    if (scenario.kind() == Kind::smooth)
      id.label = list_text(scenario.game().smooth().players[player].variables);
    return form.labelled_text(id, list_text(start), [player](Json& json, const std::string& text) {
      json["start"][player] = cell_list(text);
    });
  }
  id.help = "A density matrix, typed or pasted, or the word random.";
  form.caption(id.label);
  const std::string text =
      start.is_string() ? start.get<std::string>()
                        : matrix_text(read_complex_matrix(
                              Node(start, ""), scenario.game().strategic().dimensions[player],
                              scenario.parameters()));
  form.text(id, text, [player](Json& json, const std::string& typed) {
    json["start"][player] =
        typed == "random" ? Json(typed) : complex_matrix_json(read_matrix_text(typed));
  });
}

/// Another start each time. It is written out, so the seed, and any random game, stay as they are.
Json next_random_start(const Scenario& scenario) {
  const std::uint64_t seed = std::hash<std::string>()(to_text(scenario.json()["start"]));
  Json start = off_centre_start(scenario.game(), seed);
  const Vector x = read_start(Node(start, ""), scenario.game(), {}, seed).x;
  for (int i = 0; i < scenario.game().count(); ++i) {
    const auto rounded = [](double entry) { return std::round(entry * 1e4) / 1e4; };
    if (!start[i].is_string()) continue;
    const ComplexMatrix state = matrix_of(scenario.game().slices[i].of(x));
    start[i] = {{"re", to_rows(state.real().unaryExpr(rounded))},
                {"im", to_rows(state.imag().unaryExpr(rounded))}};
  }
  return start;
}

void start_section(Form& form) {
  const Scenario& scenario = form.scenario();
  if (!has_start(scenario) || !form.section("start", "Start")) return;
  for (int player = 0; player < scenario.game().count(); ++player) start_field(form, player);
  const bool smooth = scenario.kind() == Kind::smooth;
  const auto pressed =
      form.buttons({{"start.random", "Random", "Draws another start."},
                    {"start.centre", smooth ? "All ones" : "Centre",
                     smooth ? "Sets every variable to 1." : "The uniform strategy, or I/n."}});
  if (pressed)
    form.session().try_edit([&](Json& json) {
      json["start"] = *pressed == 0 ? next_random_start(scenario) : default_start(scenario.game());
    });
}

}  // namespace

void parameter_strip(Form& form) {
  for (const auto& [name, unused] : form.scenario().json()["parameters"].items())
    parameter_slider(form, name,
                     [&](const auto&... slider) { form.slider_in_row(slider..., kStripRow); });
}

bool has_game_panel(const Scenario& scenario) {
  const auto shown = [&](const char* part) { return !scenario.lists("hidden", part); };
  const bool locked_sliders =
      !scenario.parameters().empty() && shown("parameters") && !scenario.can_edit("parameters");
  return shown("game") || (has_start(scenario) && shown("start")) || locked_sliders;
}

void game_panel(Form& form) {
  if (form.section("game", "Game")) {
    const Kind kind = form.scenario().kind();
    (kind == Kind::quantum  ? quantum_editor
     : kind == Kind::smooth ? smooth_editor
     : kind == Kind::gan    ? gan_editor
                            : classical_editor)(form);
  }
  parameters_section(form);
  start_section(form);
}

}  // namespace saddle
