#include "web/panels/smooth_editor.h"

#include <format>

#include "engine/scenario/edits.h"
#include "engine/scenario/smooth_edits.h"

namespace saddle {
namespace {

void player_editor(Form& form, int index) {
  const auto& game = form.scenario().game().as<SmoothSpec>();
  const std::string name = std::format("player.{}", index);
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
             "The loss that this player minimises. It may use + − * / ^, pi, and sin, cos, exp, "
             "log, sqrt, tanh, sigmoid, softplus and abs."},
            game.loss_texts[index],
            [index](Edit& edit, const std::string& text) { set_loss(edit.json, index, text); });
}

}  // namespace

void smooth_editor(Form& form) {
  const Scenario& scenario = form.scenario();
  form.note("Each player minimises its own loss.");
  for (int i = 0; i < scenario.game().count(); ++i) player_editor(form, i);
  if (scenario.game().count() < kMaxSmoothPlayers && form.buttons({{"player.add", "Add a player"}}))
    form.session().edit(add_smooth_player);
}

}  // namespace saddle
