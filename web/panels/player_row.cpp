#include "web/panels/player_row.h"

#include <fmt/format.h>

#include "engine/scenario/reshaping.h"

namespace saddle {

bool player_row(Form& form, int player) {
  const GameSpec& game = form.scenario().game();
  const std::string name = fmt::format("game.name.{}", player);
  const bool removable = game.count() > 2;
  const Box spare = form.labelled_text(
      {name, fmt::format("Player {}", player + 1), "This player's name."}, game.players[player],
      [player](Edit& edit, const std::string& text) { set_player_name(edit, player, text); },
      removable ? 26 : 0);
  if (!removable ||
      !form.remover({name + ".remove", "Remove " + game.players[player], "Removes this player."},
                    spare.inset(3, 2, 0, 2)))
    return false;
  for (const char* pattern : {"game.*.#", "start.#", "strategy.#", "observable.#"})
    form.session().drafts().renumber(pattern, player);
  return true;
}

}  // namespace saddle
