#include "web/panels/table_shape_editor.h"

#include <fmt/format.h>

#include "engine/scenario/classical_edits.h"
#include "web/panels/grid.h"
#include "web/panels/player_row.h"

namespace saddle {
namespace {

void choose_players(Form& form, const ClassicalSpec& game) {
  Options kinds{{"1", "One population", "Members meet each other at random."}};
  for (Index count = 2; count <= kMaxPlayers; ++count)
    kinds.push_back({std::to_string(count), fmt::format("{} players", count)});
  form.select({"game.players", "Players"}, kinds, std::to_string(game.count()),
              [&](Edit& edit, const Json& kind) {
                std::vector<Index> counts = game.dimensions;
                if (!game.can.opponents) counts.push_back(counts[0]);
                counts.resize(std::stoi(kind.get<std::string>()), 2);
                resize_table(edit, counts);
              });
}

void count_strategies(Form& form, const ClassicalSpec& game, int player) {
  form.slider({{fmt::format("game.strategies.{}", player), "Strategies",
                fmt::format("Type a number for more, up to {}.", kMaxStrategies)},
               whole("count", "", "", 2, {1, kMaxStrategies}, {1, 10}),
               game.dimensions[player],
               [player](Edit& edit, const Json& count) {
                 std::vector<Index> counts = edit.before.game().as<ClassicalSpec>().dimensions;
                 counts[player] = count;
                 resize_table(edit, counts);
               }});
}

void take_out_strategy(Form& form, const ClassicalSpec& game, int player, Index strategy) {
  Drafts& drafts = form.session().drafts();
  drafts.renumber(fmt::format("strategy.{}.#", player), strategy);
  for (int axis = player; axis <= (game.can.opponents ? player : 1); ++axis) {
    std::string payoffs = "payoff.*.";
    for (int before = 0; before < axis; ++before) payoffs += "*.";
    drafts.renumber(payoffs + "#", strategy);
    if (axis < 2) drafts.renumber(axis == 0 ? "strategy.row.#" : "strategy.column.#", strategy);
  }
  form.session().edit([&](Edit& edit) { remove_strategy(edit, player, strategy); });
}

/// Their names, two to a row.
void list_strategies(Form& form, const ClassicalSpec& game, int player) {
  const std::vector<std::string>& names = game.strategies[player];
  const Index count = std::ssize(names);
  const auto cell = [&](Index row, Index column, Box box) {
    const Index strategy = 2 * row + column;
    if (strategy == count) return;
    const std::string name = fmt::format("strategy.{}.{}", player, strategy);
    const Box cross = box.cut_right(count > 1 ? 26 : 0);
    strategy_field(form,
                   {name, fmt::format("{}'s strategy {}", game.players[player], strategy + 1)}, box,
                   {}, player, strategy);
    if (count > 1 && form.remover({name + ".remove", "Remove " + names[strategy],
                                   "Removes this strategy and its payoffs."},
                                  cross.inset(1, 1, 2, 1)))
      take_out_strategy(form, game, player, strategy);
  };
  Grid{.name = fmt::format("strategies.{}", player),
       .rows = (count + 1) / 2,
       .columns = 2,
       .cell = cell,
       .text = [](auto... /*place*/) { return ""; },
       .headings = false}
      .draw(form);
}

}  // namespace

void strategy_field(Form& form, const Named& id, Box box, const Controls::FieldLook& look,
                    int player, Index strategy) {
  form.field(id, box, form.scenario().game().as<ClassicalSpec>().strategies[player][strategy], look,
             [player, strategy](Edit& edit, const std::string& text) {
               set_strategy_name(edit, player, strategy, text);
             });
}

void table_shape_editor(Form& form) {
  const auto& game = form.scenario().game().as<ClassicalSpec>();
  choose_players(form, game);
  for (int player = 0; player < game.count(); ++player) {
    form.row(2);
    if (game.can.opponents && player_row(form, player))
      form.session().edit([&](Edit& edit) { remove_table_player(edit, player); });
    count_strategies(form, game, player);
    list_strategies(form, game, player);
  }
  form.row(2);
}

}  // namespace saddle
