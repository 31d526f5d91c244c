#include "engine/scenario/quantum_edits.h"

#include <format>
#include <numeric>

#include "engine/math/hermitian.h"
#include "engine/math/scalar.h"
#include "engine/scenario/edits.h"

namespace saddle {
namespace {

/// A Pauli word with one letter on the first qubit of each of two players.
std::string paired_word(const Dimensions& dimensions, std::size_t first, std::size_t second,
                        char letter) {
  std::string word;
  for (std::size_t i = 0; i < dimensions.size(); ++i)
    word +=
        (i == first || i == second ? letter : 'I') + std::string(qubits_in(dimensions[i]) - 1, 'I');
  return word;
}

/// +1 where the players' basis states match, and −1 where they do not.
Matrix pennies(Index rows, Index columns) {
  return Matrix::NullaryExpr(
      rows, columns, [=](Index i, Index j) { return i % columns == j % rows ? 1.0 : -1.0; });
}

Json random_observable(bool planted) { return {{"random", planted ? "planted" : "generic"}}; }

Json example_observable(ObservableForm form, const Dimensions& dimensions, std::size_t player) {
  const Index size = joint_size(dimensions);
  const auto word = [&](char letter) {
    return paired_word(dimensions, player, (player + 1) % dimensions.size(), letter);
  };
  const Vector signs = pennies(size / dimensions[0], dimensions[0]).reshaped();
  if (form == ObservableForm::classical)
    return {{"classical", to_rows(pennies(dimensions[0], dimensions[1]))},
            {"bases", Json::array({"standard", "fourier"})}};
  if (form == ObservableForm::pauli && qubits_in(size) > 0)
    return std::format("{} + 0.7*{} + 0.4*{}", word('X'), word('Y'), word('Z'));
  if (form == ObservableForm::re && size <= kLargestShownMatrix)
    return {{"re", to_rows(signs.asDiagonal())}};
  if (form == ObservableForm::measurement && (qubits_in(size) > 0 || size <= kLargestShownMatrix)) {
    Json outcomes = Json::array();
    for (const int sign : {1, -1}) {
      const Json effect =
          qubits_in(size) > 0
              ? Json(std::format("(1 {} {})/2", sign > 0 ? '+' : '-', word('Z')))
              : Json{{"re", to_rows(Vector((1 + sign * signs.array()) / 2).asDiagonal())}};
      outcomes.push_back({{"operator", effect}, {"payoff", sign}});
    }
    return {{"measurement", outcomes}};
  }
  return random_observable(dimensions.size() == 2);
}

/// With one observable of the `shared` form, or else a Pauli sum for each player.
Json example_game(const Dimensions& dimensions, std::optional<ObservableForm> shared) {
  if (joint_size(dimensions) > kMaxJointDimension)
    throw Refusal("",
                  std::format("the product of the dimensions is at most {}", kMaxJointDimension));
  Json game{{"kind", "quantum"}, {"dims", dimensions}};
  if (shared) game["observable"] = example_observable(*shared, dimensions, 0);
  for (std::size_t i = 0; i < dimensions.size() && !shared; ++i)
    game["observables"].push_back(example_observable(ObservableForm::pauli, dimensions, i));
  return game;
}

auto& observable_in(auto& written, const GameSpec& game, int player) {
  return game.can.observable_dimension > 0 ? written["observable"] : written["observables"][player];
}

}  // namespace

Index joint_size(const Dimensions& dimensions) {
  return std::reduce(dimensions.begin(), dimensions.end(), Index{1}, std::multiplies());
}

const Json& WrittenObservable::json() const { return observable_in(game_.json, game_, player_); }
Json& WrittenObservable::in(Json& scenario) const {
  return observable_in(written_game(scenario), game_, player_);
}

ObservableForm WrittenObservable::form() const {
  using enum ObservableForm;
  for (const ObservableForm marked : {measurement, classical, random, re}) {
    if (json().contains(name_of(marked))) return marked;
  }
  return pauli;
}

void WrittenObservable::set_form(Json& scenario, ObservableForm form) const {
  in(scenario) = example_observable(form, game_.dimensions, player_);
}

const Json& WrittenObservable::cell(Index row, Index column) const {
  return json()["classical"][row][column];
}

void WrittenObservable::set_cell(Json& scenario, Index row, Index column, const Json& cell) const {
  in(scenario)["classical"][row][column] = cell;
}

Json WrittenObservable::bases() const {
  return json().value("bases", Json::array({"standard", "standard"}));
}

std::optional<std::string> WrittenObservable::basis(int player) const {
  const Json written = bases()[player];
  return written.is_string() ? std::optional(written.get<std::string>()) : std::nullopt;
}

void WrittenObservable::set_basis(Json& scenario, int player, const std::string& name) const {
  (in(scenario)["bases"] = bases())[player] = name;
}

bool WrittenObservable::is_planted() const { return json() == random_observable(true); }

void WrittenObservable::set_planted(Json& scenario, bool planted) const {
  in(scenario) = random_observable(planted);
}

void resize_quantum_game(Json& scenario, const QuantumSpec& game, const Dimensions& dimensions) {
  const WrittenObservable first(game, 0);
  const bool shared = game.can.observable_dimension > 0;
  Json resized = game.json;
  resized.update(example_game(dimensions, shared ? std::optional(first.form()) : std::nullopt));
  if (shared && first.form() == ObservableForm::random)
    observable_in(resized, game, 0) = first.json();
  replace_game(scenario, resized);
}

void set_quantum_players(Json& scenario, const Dimensions& dimensions, bool shared) {
  replace_game(scenario, example_game(dimensions, shared ? std::optional(ObservableForm::pauli)
                                                         : std::nullopt));
}

void set_dimensions(Json& scenario, const Dimensions& dimensions) {
  Json game = written_game(scenario);
  game["dims"] = dimensions;
  replace_game(scenario, game);
}

Json quantum_twin(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  const Json& payoffs = game.json["payoffs"];
  const Json& table = game.can.opponents ? payoffs[0] : payoffs;
  Json twin = scenario.experiment();
  set_notes(twin, "");
  set_title(twin,
            shortened((scenario.title().empty() ? "The game" : scenario.title()) + ", quantum",
                      kMaxLabel));
  replace_game(twin, {{"kind", "quantum"},
                      {"dims", {table.size(), table[0].size()}},
                      {"observable", {{"classical", table}}}});
  for (const int player : {0, 1}) {
    const Vector shares = game.slices[game.can.opponents ? player : 0].of(scenario.start());
    set_player_start(twin, player,
                     shares.size() == 2 ? Json::array({0, 0, three_decimals(shares[0] - shares[1])})
                                        : Json{{"re", to_rows(shares.asDiagonal())}});
  }
  return twin;
}

}  // namespace saddle
