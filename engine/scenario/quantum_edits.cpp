#include "engine/scenario/quantum_edits.h"

#include <format>
#include <numeric>

#include "engine/math/hermitian.h"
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

}  // namespace

Index joint_size(const Dimensions& dimensions) {
  return std::reduce(dimensions.begin(), dimensions.end(), Index{1}, std::multiplies());
}

std::string observable_form(const Json& observable) {
  for (const char* key : {"measurement", "classical", "random", "re"}) {
    if (observable.contains(key)) return key;
  }
  return "pauli";
}

Json example_observable(const std::string& form, const Dimensions& dimensions, std::size_t player) {
  const Index size = joint_size(dimensions);
  const auto word = [&](char letter) {
    return paired_word(dimensions, player, (player + 1) % dimensions.size(), letter);
  };
  const Vector signs = pennies(size / dimensions[0], dimensions[0]).reshaped();
  if (form == "classical")
    return {{"classical", to_rows(pennies(dimensions[0], dimensions[1]))},
            {"bases", Json::array({"standard", "fourier"})}};
  if (form == "pauli" && qubits_in(size) > 0)
    return std::format("{} + 0.7*{} + 0.4*{}", word('X'), word('Y'), word('Z'));
  if (form == "re" && size <= kLargestShownMatrix) return {{"re", to_rows(signs.asDiagonal())}};
  if (form == "measurement" && (qubits_in(size) > 0 || size <= kLargestShownMatrix)) {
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
  return {{"random", dimensions.size() == 2 ? "planted" : "generic"}};
}

Json resized_quantum_game(Json game, const Dimensions& dimensions) {
  if (joint_size(dimensions) > kMaxJointDimension)
    throw Refusal("",
                  std::format("the product of the dimensions is at most {}", kMaxJointDimension));
  game["dims"] = dimensions;
  if (game.value("players", Json()).size() != dimensions.size()) game.erase("players");
  if (game.contains("observable")) {
    if (!game["observable"].contains("random"))
      game["observable"] = example_observable(observable_form(game["observable"]), dimensions, 0);
    return game;
  }
  game["observables"] = Json::array();
  for (std::size_t i = 0; i < dimensions.size(); ++i)
    game["observables"].push_back(example_observable("pauli", dimensions, i));
  return game;
}

Json quantum_twin(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  const bool population = game.count() == 1;
  const Json& table = population ? game.json["payoffs"] : game.json["payoffs"][0];
  Json twin = scenario.experiment();
  twin.erase("notes");
  twin["title"] = shortened(scenario.json().value("title", "The game") + ", quantum", kMaxLabel);
  replace_game(twin, {{"kind", "quantum"},
                      {"dims", {table.size(), table[0].size()}},
                      {"observable", {{"classical", table}}}});
  for (const int player : {0, 1}) {
    const Vector shares = game.slices[population ? 0 : player].of(scenario.start().x);
    twin["start"][player] = shares.size() == 2
                                ? Json::array({0, 0, three_decimals(shares[0] - shares[1])})
                                : Json{{"re", to_rows(shares.asDiagonal())}};
  }
  return twin;
}

}  // namespace saddle
