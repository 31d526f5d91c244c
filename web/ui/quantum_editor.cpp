#include <format>
#include <ranges>

#include "engine/math/hermitian.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/matrix_text.h"
#include "engine/scenario/quantum_edits.h"
#include "web/ui/panels.h"

namespace saddle {
namespace {

class ObservableEditor {
 public:
  ObservableEditor(Form& form, std::string pointer, std::string name, std::size_t player)
      : form_(form),
        pointer_(std::move(pointer)),
        name_(std::move(name)),
        player_(player),
        dimensions_(form.scenario().game().strategic().dimensions) {}

  void draw(const std::string& label) {
    const std::string kind = observable_form(at(pointer_));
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
                 forms, kind, [&](Json& scenario, const Json& chosen) {
                   Form::at(pointer_)(scenario, example_observable(chosen, dimensions_, player_));
                 });
    if (kind == "measurement") measurement();
    else if (kind == "classical") classical();
    else if (kind == "random") random();
    else
      operator_field(
          {name_, label, "A Pauli sum, with the first player's qubits first, or a matrix."},
          pointer_);
  }

 private:
  const Json& at(const std::string& pointer) const {
    return form_.scenario().json().at(Form::Pointer(pointer));
  }

  // Text with several rows is a matrix. One of another size brings its own dimensions, if it can.
  void operator_field(const Named& id, const std::string& pointer) {
    const Json& value = at(pointer);
    const Index size = joint_size(dimensions_);
    const std::string text =
        !value.is_object() ? cell_text(value)
        : size > kLargestShownMatrix
            ? std::format("A {0} × {0} matrix. Paste another to replace it.", size)
            : matrix_text(
                  read_complex_matrix(Node(value, ""), size, form_.scenario().parameters()));
    form_.text(id, text,
               [pointer, size, alice = dimensions_[0]](Json& scenario, const std::string& typed) {
                 const bool is_matrix =
                     typed.find_first_of("[;,") != std::string::npos ||
                     (typed.contains('\n') && typed.find_first_of("IXYZ") == std::string::npos);
                 if (!is_matrix) return Form::at(pointer)(scenario, typed);
                 const ComplexMatrix matrix = read_matrix_text(typed);
                 Form::at(pointer)(scenario, complex_matrix_json(matrix));
                 if (matrix.rows() == size || pointer != "/game/observable") return;
                 const auto root = static_cast<Index>(std::lround(std::sqrt(matrix.rows())));
                 const Index first = root * root == matrix.rows() ? root : alice;
                 if (matrix.rows() % first != 0 || matrix.rows() < 4)
                   throw Refusal("",
                                 std::format("{} rows do not fit these dimensions: set those first",
                                             matrix.rows()));
                 Json game = scenario["game"];
                 game["dims"] = {first, matrix.rows() / first};
                 replace_game(scenario, game);
               });
  }

  // An operator alone can seldom be changed and still leave a measurement, so all are one text.
  void measurement() {
    const Json& outcomes = at(pointer_ + "/measurement");
    std::string text;
    for (const Json& outcome : outcomes) {
      const Json& effect = outcome["operator"];
      std::string written =
          effect.is_object()
              ? "[" +
                    matrix_text(read_complex_matrix(Node(effect, ""), joint_size(dimensions_),
                                                    form_.scenario().parameters())) +
                    "]"
              : cell_text(effect);
      std::ranges::replace(written, '\n', ';');
      text +=
          std::format("{}{}: {}", text.empty() ? "" : "\n", cell_text(outcome["payoff"]), written);
    }
    form_.text({name_, "Outcomes", "An operator is a Pauli sum, or a matrix such as [1, 0; 0, 0]."},
               text, [pointer = pointer_](Json& scenario, const std::string& typed) {
                 Form::at(pointer + "/measurement")(scenario, read_outcomes(typed));
               });
    form_.note(
        "One outcome a line: its payoff, a colon, its operator. The operators must be positive and "
        "add up to the identity.");
  }

  static Json read_outcomes(const std::string& text) {
    std::vector<std::pair<std::string, std::string>> entries;
    for (const auto piece : std::views::split(text, '\n')) {
      const std::string line(piece.begin(), piece.end());
      const auto colon = line.find(':');
      if (colon != std::string::npos)
        entries.emplace_back(line.substr(0, colon), line.substr(colon + 1));
      else if (!entries.empty()) entries.back().second += "\n" + line;
      else if (!line.empty()) throw Refusal("", "a line starts with the payoff and a colon");
    }
    Json outcomes = Json::array();
    for (const auto& [payoff, effect] : entries) {
      outcomes.push_back(
          {{"operator", effect.contains('[') ? complex_matrix_json(read_matrix_text(effect))
                                             : cell_value(effect)},
           {"payoff", cell_value(payoff)}});
    }
    return outcomes;
  }

  void classical() {
    const auto cell = [&](Index row, Index column, Box box) {
      const std::string pointer = std::format("{}/classical/{}/{}", pointer_, row, column);
      form_.field({std::format("{}.{}.{}", name_, row, column),
                   std::format("Payoff in row {}, column {}", row + 1, column + 1)},
                  box, cell_text(at(pointer)), {.align = 0.5F},
                  [pointer](Json& scenario, const std::string& text) {
                    Form::at(pointer)(scenario, cell_value(text));
                  });
    };
    Grid{dimensions_[0], dimensions_[1], 32, cell, false}.draw(form_, name_ + ".table");
    const Json bases = at(pointer_).value("bases", Json::array({"standard", "standard"}));
    for (const int player : {0, 1}) {
      Options options{{"standard", "Standard"}, {"fourier", "Fourier"}, {"random", "Random"}};
      for (const char letter : std::string_view(qubits_in(dimensions_[player]) > 0 ? "XY" : "")) {
        options.push_back({std::string(qubits_in(dimensions_[player]), letter),
                           std::format("Eigenvectors of {}", letter)});
      }
      form_.select({std::format("{}.basis.{}", name_, player),
                    form_.scenario().game().players[player] + "'s basis",
                    "The states that stand for this player's pure strategies."},
                   options,
                   bases[player].is_string() ? bases[player].get<std::string>() : "As given",
                   [&](Json& scenario, const Json& chosen) {
                     Json changed = bases;
                     changed[player] = chosen;
                     Form::at(pointer_ + "/bases")(scenario, changed);
                   });
    }
  }

  void random() {
    const bool planted = at(pointer_)["random"] == "planted";
    const Named id{name_ + ".planted", "With a fully mixed equilibrium",
                   "Random games rarely have one. This subtracts the terms that keep a random pair "
                   "of states from being one."};
    if (dimensions_.size() == 2 && form_.ui().checkbox(id, form_.row(24), planted)) {
      form_.session().try_edit([&](Json& scenario) {
        Form::at(pointer_ + "/random")(scenario, planted ? "generic" : "planted");
      });
    }
    if (form_.buttons({{name_ + ".redraw", "Draw another", "Goes on to the next seed."}})) {
      form_.session().try_edit(
          [&](Json& scenario) { scenario["seed"] = form_.scenario().seed() + 1; });
    }
  }

  Form& form_;
  std::string pointer_;
  std::string name_;
  std::size_t player_;
  const Dimensions& dimensions_;
};

void players_editor(Form& form) {
  const GameSpec& game = form.scenario().game();
  const Dimensions& dimensions = game.strategic().dimensions;
  Options kinds{{"zero-sum", "Two, zero-sum",
                 "The first maximises one observable, and the second minimises it."}};
  for (Index count = 2; count <= kMaxPlayers; ++count)
    kinds.push_back({std::to_string(count), std::format("{}, a payoff each", count)});
  form.select({"game.players", "Players"}, kinds,
              game.json.contains("observable") ? "zero-sum" : std::to_string(game.count()),
              [&](Json& scenario, const Json& kind) {
                const bool duel = kind == "zero-sum";
                Dimensions next = dimensions;
                next.resize(duel ? 2 : std::stoi(kind.get<std::string>()), 2);
                replace_game(scenario,
                             resized_quantum_game({{"kind", "quantum"},
                                                   {"dims", next},
                                                   {duel ? "observable" : "observables", ""}},
                                                  next));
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
                  replace_game(scenario, resized_quantum_game(game.json, next));
                });
  }
}

}  // namespace

void quantum_editor(Form& form) {
  const GameSpec& game = form.scenario().game();
  if (game.json.contains("observable"))
    ObservableEditor(form, "/game/observable", "observable", 0).draw("Payoff R");
  for (int i = 0; i < game.count() && game.json.contains("observables"); ++i) {
    ObservableEditor(form, std::format("/game/observables/{}", i), std::format("observable.{}", i),
                     i)
        .draw(game.players[i] + "'s payoff");
  }
  if (form.fold("game.size", "Players and dimensions")) players_editor(form);
}

}  // namespace saddle
