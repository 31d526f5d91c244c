#include "web/panels/classical_editor.h"

#include <fmt/format.h>

#include "engine/formats/typed_cells.h"
#include "engine/scenario/classical_edits.h"
#include "engine/scenario/places.h"
#include "engine/scenario/quantum_edits.h"
#include "web/panels/grid.h"
#include "web/panels/table_shape_editor.h"

namespace saddle {
namespace {

/// Whether the second player's payoffs follow the first's. That is so for a zero-sum game as it is
/// opened, and never comes about by typing.
bool keeps_zero_sum(const PayoffTensors& payoffs, std::optional<bool>& lock) {
  if (payoffs.tensors.size() != 2) return lock.emplace(false);
  const bool opposite = payoffs.tensors[0] == -payoffs.tensors[1];
  return lock.emplace(opposite && lock.value_or(!payoffs.tensors[0].isZero(0)));
}

class PayoffEditor {
 public:
  explicit PayoffEditor(Form& form)
      : form_(form),
        game_(form.scenario().game().as<ClassicalSpec>()),
        tensors_(*game_.tensors()),
        shape_{game_.dimensions},
        locked_(keeps_zero_sum(tensors_, form.memory().zero_sum_lock)) {
    if (game_.count() == 1) shape_.counts.push_back(shape_.counts[0]);
  }

  void draw() {
    for (int player = 2; player < game_.count(); ++player) choose_layer(player);
    if (game_.count() > 1)
      form_.note(
          fmt::format("{} picks the row, and {} the column.", game_.players[0], game_.players[1]));
    Grid{.name = "payoffs",
         .rows = shape_.counts[0],
         .columns = shape_.counts[1],
         .cell = std::bind_front(&PayoffEditor::cell, this),
         .text = std::bind_front(&PayoffEditor::text, this),
         .fields = shown_players(),
         .variant = payoff_field(shown_players(), profile_at(0, 0))}
        .draw(form_);
    if (marks_replies()) form_.note("Best responses are underlined.");
    if (game_.count() == 2) zero_sum_lock();
  }

 private:
  int shown_players() const { return locked_ ? 1 : game_.count(); }
  int column_player() const { return game_.count() > 1 ? 1 : 0; }
  bool marks_replies() const { return !form_.session().concealed(); }
  Index layer(int player) const {
    return std::min(form_.memory().layer[player], game_.dimensions[player] - 1);
  }

  PayoffTable::Profile profile_at(Index row, Index column) const {
    PayoffTable::Profile profile{row, column};
    for (int player = 2; player < game_.count(); ++player) profile.push_back(layer(player));
    return profile;
  }

  static std::string payoff_field(int player, const PayoffTable::Profile& profile) {
    std::string name = fmt::format("payoff.{}", player);
    for (const Index strategy : profile) name += fmt::format(".{}", strategy);
    return name;
  }

  void choose_layer(int player) {
    Options options;
    for (const std::string& label : game_.strategies[player])
      options.push_back({std::to_string(options.size()), label});
    if (const auto chosen =
            form_.choice({fmt::format("payoffs.layer.{}", player), game_.players[player] + " plays",
                          "Which of this player's tables is shown."},
                         options, std::to_string(layer(player))))
      form_.memory().layer[player] = std::stoi(*chosen);
  }

  std::string text(Index row, Index column, int player) const {
    if (row < 0) return game_.strategies[column_player()][column];
    if (column < 0) return game_.strategies[0][row];
    return cell_text(payoff_cell(game_, player, profile_at(row, column)));
  }

  void cell(Index row, Index column, Box box) {
    if (row < 0) return heading(column_player(), column, "column", box);
    if (column < 0) return heading(0, row, "row", box);
    const PayoffTable::Profile profile = profile_at(row, column);
    form_.ui().paint().fill(box, form_.ui().theme().well.faded(0.6), 5);
    const float width = box.width() / static_cast<float>(shown_players());
    for (int player = 0; player < shown_players(); ++player)
      payoff(player, profile, box.cut_left(width));
    if (locked_ && marks_replies() && is_best_reply(1, profile))
      underline(box.inset(-width, 0, 0, 0), 1, 7);
  }

  void heading(int player, Index strategy, std::string_view side, Box box) {
    const Colour colour = game_.count() == 1 ? form_.ui().theme().muted : player_colour(player);
    strategy_field(form_,
                   {fmt::format("strategy.{}.{}", side, strategy),
                    fmt::format("Name of {} {}", side, strategy + 1)},
                   box, {.align = 0.5F, .bare = true, .colour = colour}, player, strategy);
  }

  Colour player_colour(int player) const {
    return player == 0 ? form_.ui().theme().ink
                       : form_.ui().theme().series(player - 1).mixed(form_.ui().theme().ink, 0.15);
  }

  void payoff(int player, const PayoffTable::Profile& profile, Box box) {
    form_.field({payoff_field(player, profile), payoff_name(game_, player, profile)}, box,
                cell_text(payoff_cell(game_, player, profile)),
                {.align = 0.5F, .text = Text::cell, .bare = true, .colour = player_colour(player)},
                [player, profile, locked = locked_](Edit& edit, const std::string& typed) {
                  type_payoff(edit, player, profile, locked, typed);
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
      if (!locked_) form_.session().edit(make_zero_sum);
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
  // The shape comes first, so that its sliders stay under the pointer as the table grows.
  if (form.fold("game.size", "Players and strategies")) table_shape_editor(form);
  PayoffEditor(form).draw();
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
