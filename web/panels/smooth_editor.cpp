#include "web/panels/smooth_editor.h"

#include <fmt/format.h>

#include "engine/formula/typesetting.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/smooth_edits.h"

namespace saddle {
namespace {

void player_editor(Form& form, int index) {
  const auto& game = form.scenario().game().as<SmoothSpec>();
  const std::string name = fmt::format("player.{}", index);
  Box row = form.row(26, 3);
  const Box remove = row.cut_right(game.count() > 1 ? 26 : 0);
  form.ui().paint().line(row.cut_left(0.52F * row.width()), game.players[index] + " controls",
                         TextStyle::body, form.ui().theme().muted);
  form.field(
      {name + ".variables", game.players[index] + "'s variables", "Names, set apart by commas."},
      row, list_text(game.losses.players[index].variables), {},
      [index](Edit& edit, const std::string& text) {
        std::vector<std::string> names;
        for (const Json& word : cell_list(text)) names.push_back(cell_text(word));
        set_variables(edit, index, names);
      });
  if (game.count() > 1 &&
      form.remover({name + ".remove", "Remove " + game.players[index],
                    "Removes this player. Variables that other losses use become sliders."},
                   remove.inset(3, 1, 0, 1))) {
    for (const char* pattern : {"player.#", "start.#"})
      form.session().drafts().renumber(pattern, index);
    form.session().edit([&](Edit& edit) { remove_smooth_player(edit, index); });
  }
  form.faults();
  form.text({name + ".loss", game.players[index] + "'s loss",
             "The loss that this player minimises, as you would write it or in TeX: 2xy, x², |x|, "
             "ln(x), max(x, 0), sigmoid(x)."},
            game.loss_texts[index],
            [index](Edit& edit, const std::string& text) { set_loss(edit.json, index, text); });
  form.typeset(name + ".loss", [&] {
    std::vector<std::string> lines;
    add_equation(lines, fmt::format("\\ell_{{{}}}", index + 1), game.losses.players[index].loss);
    return lines;
  });
}

void definitions_editor(Form& form, const SmoothSpec& game) {
  const std::size_t count = game.losses.definitions.size();
  if (!form.fold("definitions.fold",
                 count == 0 ? "Definitions" : fmt::format("Definitions ({})", count)))
    return;
  if (count == 0) form.note("Names for the losses to use, one on each line, as in r = x^2 + y^2.");
  form.text(
      {"definitions", "Definitions", "A name, = and a formula on each line, in any order."},
      definitions_text(game.json),
      [](Edit& edit, const std::string& text) { set_definitions(edit.json, text); }, Text::rows);
  form.typeset("definitions", [&] {
    std::vector<std::string> lines;
    for (const auto& [name, formula] : game.losses.definitions)
      add_equation(lines, tex_of_name(name), formula);
    return lines;
  });
}

void bounds_editor(Form& form, const SmoothSpec& game) {
  if (!form.fold("bounds.fold", game.losses.bounds.any() ? "Bounds (set)" : "Bounds")) return;
  for (const std::string& variable : game.variables) {
    Box row = form.row(26, 3);
    const float width = 0.32F * row.width();
    const std::array boxes{row.cut_left(width), row.cut_right(width)};
    form.ui().paint().line(row, fmt::format("≤  {}  ≤", variable), TextStyle::body,
                           form.ui().theme().muted, 0.5F);
    for (const int side : {0, 1}) {
      const Json bound = written_bounds(game.json, variable)[side];
      form.field({fmt::format("bounds.{}.{}", variable, side == 0 ? "low" : "high"),
                  fmt::format("{} bound of {}", side == 0 ? "Lower" : "Upper", variable),
                  "Steps are clipped to it, and flows slide along it. Leave it empty for none."},
                 boxes[side],
                 !bound.is_null() ? cell_text(bound)
                 : side == 0      ? "−∞"
                                  : "∞",
                 {.align = 0.5F}, [variable, side](Edit& edit, const std::string& text) {
                   set_bound(edit.json, variable, side, text);
                 });
    }
    form.faults();
  }
}

}  // namespace

void smooth_editor(Form& form) {
  const Scenario& scenario = form.scenario();
  form.note("Each player minimises its own loss.");
  for (int i = 0; i < scenario.game().count(); ++i) player_editor(form, i);
  if (scenario.game().count() < kMaxSmoothPlayers && form.buttons({{"player.add", "Add a player"}}))
    form.session().edit(add_smooth_player);
  definitions_editor(form, scenario.game().as<SmoothSpec>());
  bounds_editor(form, scenario.game().as<SmoothSpec>());
}

}  // namespace saddle
