#include "web/panels/quantum_editor.h"

#include <format>

#include "engine/formats/quantum_text.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/edits.h"
#include "web/panels/grid.h"

namespace saddle {
namespace {

class ObservableEditor {
 public:
  ObservableEditor(Form& form, std::string name, WrittenObservable observable)
      : form_(form),
        name_(std::move(name)),
        observable_(observable),
        dimensions_(observable.game().dimensions) {}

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
                 forms, name_of(observable_.form()), [&](Json& scenario, const Json& chosen) {
                   observable_.set_form(scenario, chosen);
                 });
    switch (observable_.form()) {
      case ObservableForm::measurement: return measurement();
      case ObservableForm::classical: return classical();
      case ObservableForm::random: return random();
      case ObservableForm::pauli:
      case ObservableForm::re: return operator_field(label);
    }
  }

 private:
  void operator_field(const std::string& label) {
    form_.text({name_, label, "A Pauli sum, with the first player's qubits first, or a matrix."},
               operator_text(observable_, form_.scenario().parameters()),
               [observable = observable_](Json& scenario, const std::string& text) {
                 set_operator(scenario, observable, text);
               });
  }

  void measurement() {
    form_.text({name_, "Outcomes", "An operator is a Pauli sum, or a matrix such as [1, 0; 0, 0]."},
               outcomes_text(observable_, form_.scenario().parameters()),
               [observable = observable_](Json& scenario, const std::string& text) {
                 set_outcomes(scenario, observable, text);
               });
    form_.note(
        "One outcome a line: its payoff, a colon, its operator. The operators must be positive and "
        "add up to the identity.");
  }

  void classical() {
    const auto cell = [&](Index row, Index column, Box box) {
      form_.field({std::format("{}.{}.{}", name_, row, column),
                   std::format("Payoff in row {}, column {}", row + 1, column + 1)},
                  box, cell_text(observable_.cell(row, column)), {.align = 0.5F},
                  [observable = observable_, row, column](Json& scenario, const std::string& text) {
                    observable.set_cell(scenario, row, column, cell_value(text));
                  });
    };
    Grid{dimensions_[0], dimensions_[1], 32, cell, false}.draw(form_, name_ + ".table");
    for (const int player : {0, 1}) {
      Options options{{"standard", "Standard"}, {"fourier", "Fourier"}, {"random", "Random"}};
      for (const char letter : std::string_view(qubits_in(dimensions_[player]) > 0 ? "XY" : "")) {
        options.push_back({std::string(qubits_in(dimensions_[player]), letter),
                           std::format("Eigenvectors of {}", letter)});
      }
      form_.select({std::format("{}.basis.{}", name_, player),
                    form_.scenario().game().players[player] + "'s basis",
                    "The states that stand for this player's pure strategies."},
                   options, observable_.basis(player).value_or("As given"),
                   [&](Json& scenario, const Json& chosen) {
                     observable_.set_basis(scenario, player, chosen);
                   });
    }
  }

  void random() {
    const bool planted = observable_.is_planted();
    const Named id{name_ + ".planted", "With a fully mixed equilibrium",
                   "Random games rarely have one. This subtracts the terms that keep a random pair "
                   "of states from being one."};
    if (dimensions_.size() == 2 && form_.ui().checkbox(id, form_.row(24), planted)) {
      form_.session().try_edit(
          [&](Json& scenario) { observable_.set_planted(scenario, !planted); });
    }
    if (form_.buttons({{name_ + ".redraw", "Draw another", "Goes on to the next seed."}})) {
      form_.session().try_edit(
          [&](Json& scenario) { set_seed(scenario, form_.scenario().seed() + 1); });
    }
  }

  Form& form_;
  std::string name_;
  WrittenObservable observable_;
  const Dimensions& dimensions_;
};

void players_editor(Form& form, const QuantumSpec& game) {
  const Dimensions& dimensions = game.dimensions;
  Options kinds{{"zero-sum", "Two, zero-sum",
                 "The first maximises one observable, and the second minimises it."}};
  for (Index count = 2; count <= kMaxPlayers; ++count)
    kinds.push_back({std::to_string(count), std::format("{}, a payoff each", count)});
  form.select({"game.players", "Players"}, kinds,
              game.can.observable_dimension > 0 ? "zero-sum" : std::to_string(game.count()),
              [&](Json& scenario, const Json& kind) {
                const bool duel = kind == "zero-sum";
                Dimensions next = dimensions;
                next.resize(duel ? 2 : std::stoi(kind.get<std::string>()), 2);
                set_quantum_players(scenario, next, duel);
              });
  for (int player = 0; player < game.count(); ++player) {
    const Named id{
        std::format("game.dims.{}", player), game.players[player] + "'s dimension",
        "2 for a qubit, 4 for two, up to 32 for five. A change begins a new observable."};
    form.slider(id, whole("", "", "", 2, {}, {2, kMaxDimension}),
                static_cast<double>(dimensions[player]),
                [&, player](Json& scenario, const Json& value) {
                  Dimensions next = dimensions;
                  next[player] = static_cast<Index>(std::clamp(value.get<double>(), 0.0, 1e3));
                  if (next[player] < 2 || next[player] > kMaxDimension)
                    throw Refusal("", std::format("a dimension is from 2 to {}", kMaxDimension));
                  resize_quantum_game(scenario, game, next);
                });
  }
}

}  // namespace

void quantum_editor(Form& form) {
  const auto& game = form.scenario().game().as<QuantumSpec>();
  const bool shared = game.can.observable_dimension > 0;
  if (shared) ObservableEditor(form, "observable", {game, 0}).draw("Payoff R");
  for (int i = 0; i < game.count() && !shared; ++i)
    ObservableEditor(form, std::format("observable.{}", i), {game, i})
        .draw(game.players[i] + "'s payoff");
  if (form.fold("game.size", "Players and dimensions")) players_editor(form, game);
}

}  // namespace saddle
