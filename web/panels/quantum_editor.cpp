#include "web/panels/quantum_editor.h"

#include <fmt/format.h>

#include "engine/formats/quantum_text.h"
#include "engine/formats/typed_cells.h"
#include "engine/formula/pauli.h"
#include "engine/formula/typesetting.h"
#include "engine/math/hermitian.h"
#include "web/panels/grid.h"
#include "web/panels/matrix_editor.h"
#include "web/panels/player_row.h"

namespace saddle {
namespace {

class ObservableEditor {
 public:
  ObservableEditor(Form& form, std::string name, int player)
      : form_(form),
        name_(std::move(name)),
        player_(player),
        observable_(written_observable(form.scenario().game(), player)),
        dimensions_(form.scenario().game().as<QuantumSpec>().dimensions) {}

  void draw(const std::string& label) {
    Options forms{{"re", "Matrix", "A Hermitian matrix, typed, or pasted as NumPy prints it."},
                  {"measurement", "Measurement",
                   "A referee's measurement, with a payoff for each outcome: R = Σ v(a)·R(a)."},
                  {"random", "Random", "Drawn from the seed."}};
    if (qubits_in(joint_size(dimensions_)) > 0)
      forms.insert(forms.begin(), {"pauli", "Pauli sum",
                                   "Such as XX + 0.7*YY, with the first player's qubits first."});
    if (dimensions_.size() == 2)
      forms.push_back({"classical", "Classical game",
                       "A table of payoffs, played in a basis of each player's."});
    form_.select({name_ + ".form", label,
                  "The payoff is the expectation of this observable R in the product of the "
                  "players' states."},
                 forms, name_of(form_of(observable_)), [&](Edit& edit, const Json& chosen) {
                   set_observable_form(edit, player_, chosen);
                   if (written_observable(edit, player_) != observable_)
                     form_.session().drafts().drop(name_);
                 });
    switch (form_of(observable_)) {
      case ObservableForm::measurement: return measurement();
      case ObservableForm::classical: return classical();
      case ObservableForm::random: return random();
      case ObservableForm::pauli: return operator_field(label, Text::formula);
      case ObservableForm::re: return operator_field(label, Text::matrix);
    }
  }

 private:
  void operator_field(const std::string& label, Text kind) {
    const int player = player_;
    form_.text(
        {name_, label, "A Pauli sum, with the first player's qubits first, or a matrix."},
        operator_text(observable_),
        [player](Edit& edit, const std::string& text) { type_operator(edit, player, text); }, kind);
    form_.typeset(name_, [&] {
      std::vector<std::string> lines;
      if (observable_.is_string())
        add_equation(lines, "R",
                     Formula(observable_.get<std::string>(),
                             pauli_vocabulary(form_.scenario().parameters())));
      return lines;
    });
    MatrixEditor{
        name_, observable_, [player](Edit& edit) { return written_observable(edit, player); },
        [player](Edit& edit, const Json& matrix) { set_observable_matrix(edit, player, matrix); }}
        .draw(form_);
  }

  void measurement() {
    form_.text(
        {name_, "Outcomes", "An operator is a Pauli sum, or a matrix such as [1, 0; 0, 0]."},
        outcomes_text(observable_),
        [player = player_](Edit& edit, const std::string& text) {
          type_outcomes(edit, player, text);
        },
        Text::rows);
    form_.note(
        "One outcome a line: its payoff, a colon, its operator. The operators must be positive and "
        "add up to the identity.");
  }

  void classical() {
    const auto text = [&](Index row, Index column, int /*field*/) {
      return cell_text(classical_cells(observable_)[row][column]);
    };
    const auto cell = [&](Index row, Index column, Box box) {
      form_.field({fmt::format("{}.{}.{}", name_, row, column),
                   fmt::format("Payoff in row {}, column {}", row + 1, column + 1)},
                  box, text(row, column, 0), {.align = 0.5F, .text = Text::cell},
                  [player = player_, row, column](Edit& edit, const std::string& typed) {
                    type_classical_cell(edit, player, row, column, typed);
                  });
    };
    Grid{.name = name_ + ".table",
         .rows = dimensions_[0],
         .columns = dimensions_[1],
         .cell = cell,
         .text = text,
         .headings = false}
        .draw(form_);
    for (const int owner : {0, 1}) choose_basis(owner);
  }

  void choose_basis(int owner) {
    Options options;
    for (const std::string& name : basis_names(dimensions_[owner]))
      options.push_back({name, is_pauli_word(name) ? fmt::format("Eigenvectors of {}", name[0])
                                                   : capitalised(name)});
    options.push_back({"random", "Random"});
    form_.select({fmt::format("{}.basis.{}", name_, owner),
                  form_.scenario().game().players[owner] + "'s basis",
                  "The states that stand for this player's pure strategies."},
                 options, basis_name(observable_, owner).value_or("As given"),
                 [&](Edit& edit, const Json& chosen) {
                   set_basis(written_observable(edit, player_), owner, chosen);
                 });
  }

  void random() {
    const bool planted = observable_ == random_observable(true);
    const Named id{name_ + ".planted", "With a fully mixed equilibrium",
                   "Random games rarely have one. This subtracts the terms that keep a random pair "
                   "of states from being one."};
    if (dimensions_.size() == 2 && form_.ui().checkbox(id, form_.row(24), planted))
      form_.session().edit(
          [&](Edit& edit) { written_observable(edit, player_) = random_observable(!planted); });
    if (form_.buttons({{name_ + ".redraw", "Draw another", "Goes on to the next seed."}}))
      form_.session().edit([](Edit& edit) { set_seed(edit.json, edit.before.seed() + 1); });
  }

  Form& form_;
  std::string name_;
  int player_;
  const Json& observable_;
  const Dimensions& dimensions_;
};

void dimension_slider(Form& form, const QuantumSpec& game, int player) {
  form.slider({{fmt::format("game.dims.{}", player), game.players[player] + "'s dimension",
                "2 for a qubit, 4 for two, up to 32 for five. The payoff ignores a new qubit."},
               whole("dimension", "", "", 2, {2, kMaxDimension}, {2, kMaxDimension}),
               game.dimensions[player],
               [player](Edit& edit, const Json& value) {
                 const auto& before = edit.before.game().as<QuantumSpec>();
                 Dimensions dimensions = before.dimensions;
                 dimensions[player] = value;
                 resize_quantum_game(edit, dimensions, shares_observable(before));
               }});
}

void players_editor(Form& form, const QuantumSpec& game) {
  Options kinds{{"zero-sum", "Two, zero-sum",
                 "The first maximises one observable, and the second minimises it."}};
  for (Index count = 2; count <= kMaxPlayers; ++count)
    kinds.push_back({std::to_string(count), fmt::format("{}, a payoff each", count)});
  form.select({"game.players", "Players"}, kinds,
              shares_observable(game) ? "zero-sum" : std::to_string(game.count()),
              [&](Edit& edit, const Json& kind) {
                const bool duel = kind == "zero-sum";
                Dimensions next = game.dimensions;
                next.resize(duel ? 2 : std::stoi(kind.get<std::string>()), 2);
                resize_quantum_game(edit, next, duel);
              });
  for (int player = 0; player < game.count(); ++player) {
    if (player_row(form, player))
      form.session().edit([&](Edit& edit) { remove_quantum_player(edit, player); });
    dimension_slider(form, game, player);
  }
}

}  // namespace

void quantum_editor(Form& form) {
  const auto& game = form.scenario().game().as<QuantumSpec>();
  if (form.fold("game.size", "Players and dimensions")) players_editor(form, game);
  if (shares_observable(game)) return ObservableEditor(form, "observable", 0).draw("Payoff R");
  for (int i = 0; i < game.count(); ++i)
    ObservableEditor(form, fmt::format("observable.{}", i), i).draw(game.players[i] + "'s payoff");
}

void quantum_start(Form& form, Named id, int player) {
  const Json& start = form.scenario().written_start()[player];
  const auto set = [player](Edit& edit, const std::string& text) {
    type_state(edit, player, text);
  };
  if (form.scenario().game().as<QuantumSpec>().dimensions[player] == 2) {
    id.help = "The Bloch vector x, y, z; or a density matrix, or the word random.";
    form.labelled_text(id, state_text(start), set);
    return;
  }
  id.help = "A density matrix, typed or pasted, or the word random.";
  form.caption(id.label);
  form.text(id, state_text(start), set, Text::matrix);
  MatrixEditor{
      id.name, start, [player](Edit& edit) { return player_start(edit.json, player); },
      [player](Edit& edit, const Json& matrix) { set_player_start(edit.json, player, matrix); }}
      .draw(form);
}

}  // namespace saddle
