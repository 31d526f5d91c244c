#include "web/panels/classical_editor.h"

#include <format>

#include "engine/scenario/classical_edits.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/quantum_edits.h"
#include "web/panels/grid.h"

namespace saddle {
namespace {

class ClassicalEditor {
 public:
  explicit ClassicalEditor(Form& form)
      : form_(form),
        game_(form.scenario().game().as<ClassicalSpec>()),
        tensors_(*game_.tensors()),
        shape_{game_.dimensions},
        locked_(game_.count() == 2 && tensors_.tensors[0] == -tensors_.tensors[1] &&
                form.memory().zero_sum_lock.value_or(true)) {
    if (game_.count() == 1) shape_.counts.push_back(shape_.counts[0]);
  }

  void draw() {
    for (int player = 2; player < game_.count(); ++player) choose_layer(player);
    if (game_.count() > 1)
      form_.note(
          std::format("{} picks the row, and {} the column.", game_.players[0], game_.players[1]));
    Grid{shape_.counts[0], shape_.counts[1], 30.0F * static_cast<float>(shown_players()) + 6,
         [&](Index row, Index column, Box box) { cell(row, column, box); }}
        .draw(form_, "payoffs");
    if (marks_replies()) form_.note("Best responses are underlined.");
    if (game_.count() == 2) zero_sum_lock();
    if (form_.fold("game.size", "Players and strategies")) shape_editor();
  }

 private:
  int shown_players() const { return locked_ ? 1 : game_.count(); }
  bool marks_replies() const { return !form_.session().concealed(); }
  Index layer(int player) const {
    return std::min(form_.memory().layer[player], game_.dimensions[player] - 1);
  }

  void choose_layer(int player) {
    Options options;
    for (const std::string& label : game_.strategies[player])
      options.push_back({std::to_string(options.size()), label});
    form_.select({std::format("payoffs.layer.{}", player), game_.players[player] + " plays",
                  "Which of this player's tables is shown."},
                 options, std::to_string(layer(player)), [&](Json& /*scenario*/, const Json& id) {
                   form_.memory().layer[player] = std::stoi(id.get<std::string>());
                 });
  }

  void cell(Index row, Index column, Box box) {
    if (row < 0 && column < 0) return;
    if (row < 0 || column < 0)
      return heading(row < 0 && game_.count() > 1 ? 1 : 0, std::max(row, column), row < 0, box);
    PayoffTable::Profile profile{row, column};
    for (int player = 2; player < game_.count(); ++player) profile.push_back(layer(player));
    form_.ui().paint().fill(box, form_.ui().theme().well.faded(0.6), 5);
    const float width = box.width() / static_cast<float>(shown_players());
    for (int player = 0; player < shown_players(); ++player)
      payoff(player, profile, box.cut_left(width));
    if (locked_ && marks_replies() && is_best_reply(1, profile))
      underline(box.inset(-width, 0, 0, 0), 1, 7);
  }

  void heading(int player, Index strategy, bool on_top, Box box) {
    const Colour colour = game_.count() == 1 ? form_.ui().theme().muted : player_colour(player);
    const Named id{std::format("strategy.{}.{}", on_top ? "column" : "row", strategy),
                   std::format("Name of {} {}", on_top ? "column" : "row", strategy + 1),
                   game_.strategies[player][strategy]};
    form_.field(id, box, game_.strategies[player][strategy],
                {.align = 0.5F, .bare = true, .colour = colour},
                [&game = game_, player, strategy](Json& scenario, const std::string& text) {
                  set_strategy_name(scenario, game, player, strategy, text);
                });
  }

  Colour player_colour(int player) const {
    return player == 0 ? form_.ui().theme().ink
                       : form_.ui().theme().series(player - 1).mixed(form_.ui().theme().ink, 0.15);
  }

  void payoff(int player, const PayoffTable::Profile& profile, Box box) {
    std::string name = std::format("payoff.{}", player);
    std::string label = game_.count() > 1 ? game_.players[player] + "'s payoff at" : "Payoff at";
    for (std::size_t axis = 0; axis < profile.size(); ++axis) {
      name += std::format(".{}", profile[axis]);
      label +=
          (axis > 0 ? ", " : " ") + game_.strategies[game_.count() > 1 ? axis : 0][profile[axis]];
    }
    const std::string text = cell_text(payoff_cell(game_, player, profile));
    form_.field({name, label, text.size() > 4 ? text : ""}, box, text,
                {.align = 0.5F, .bare = true, .colour = player_colour(player)},
                [&game = game_, player, profile, locked = locked_](Json& scenario,
                                                                   const std::string& typed) {
                  set_payoff(scenario, game, player, profile, cell_value(typed));
                  if (locked) set_payoff(scenario, game, 1, profile, negated(cell_value(typed)));
                });
    if (marks_replies() && is_best_reply(player, profile)) underline(box, player, locked_ ? -7 : 0);
  }

  void underline(Box box, int player, float shift) {
    form_.ui().paint().fill(Box::around({box.centre().x() + shift, box.high.y() - 3}, {12, 2}),
                            player_colour(player), 1);
  }

  bool is_best_reply(int player, PayoffTable::Profile profile) const {
    const Vector& payoffs = tensors_.tensors[player];
    const double own = payoffs[shape_.index(profile)];
    for (profile[player] = 0; profile[player] < game_.dimensions[player]; ++profile[player]) {
      if (payoffs[shape_.index(profile)] > own) return false;
    }
    return true;
  }

  void zero_sum_lock() {
    if (form_.ui().checkbox({"game.zeroSum", "Zero-sum",
                             "The column player's payoff is kept at minus the row player's."},
                            form_.row(24), locked_)) {
      form_.memory().zero_sum_lock = !locked_;
      if (!locked_)
        form_.session().try_edit([&](Json& scenario) { make_zero_sum(scenario, game_); });
    }
  }

  void shape_editor() {
    const auto reshape = [&game = game_](Json& scenario, const std::vector<Index>& counts) {
      reshape_table(scenario, game, counts);
    };
    Options kinds{{"1", "One population", "Members meet each other at random."}};
    for (Index count = 2; count <= kMaxPlayers; ++count)
      kinds.push_back({std::to_string(count), std::format("{} players", count)});
    form_.select({"game.players", "Players"}, kinds, std::to_string(game_.count()),
                 [&](Json& scenario, const Json& kind) {
                   std::vector<Index> counts = shape_.counts;
                   counts.resize(std::stoi(kind.get<std::string>()), 2);
                   reshape(scenario, counts);
                 });
    for (int player = 0; player < game_.count(); ++player) {
      if (game_.count() > 1) {
        form_.labelled_text({std::format("game.name.{}", player),
                             std::format("Player {}", player + 1), "This player's name."},
                            game_.players[player],
                            [&game = game_, player](Json& scenario, const std::string& text) {
                              set_player_name(scenario, game, player, text);
                            });
      }
      form_.slider({std::format("game.strategies.{}", player), "Strategies",
                    "Type a number for more, up to 100."},
                   whole("", "", "", 2, {}, {1, 10}), static_cast<double>(game_.dimensions[player]),
                   [=, counts = game_.dimensions](Json& scenario, const Json& value) {
                     std::vector<Index> next = counts;
                     next[player] = static_cast<Index>(std::clamp(value.get<double>(), 0.0, 1e3));
                     reshape(scenario, next);
                   });
    }
  }

  Form& form_;
  const ClassicalSpec& game_;
  const PayoffTensors& tensors_;
  PayoffTable shape_;  // without cells, for its indexing
  bool locked_;
};

}  // namespace

void classical_editor(Form& form) {
  ClassicalEditor(form).draw();
  const StrategicSpec& spec = form.scenario().game().as<StrategicSpec>();
  const auto [fewest, most] = std::ranges::minmax(spec.dimensions);
  if (!spec.tensors()->zero_sum || spec.dimensions.size() > 2 || fewest < 2 || most > kMaxDimension)
    return;
  if (form.buttons({{"game.quantum", "Take it to the quantum lab",
                     "The same payoffs, for players who choose density matrices."}})) {
    form.session().attempt([&] { form.session().open(quantum_twin(form.scenario())); });
  }
}

}  // namespace saddle
