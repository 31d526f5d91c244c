#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {

/// The result of a game under some more keys. Unless they hold a stop, no step is taken.
inline Json result_of(const Json& game, const std::string& keys = "") {
  Json json{{"version", 1}, {"game", game}, {"stop", {{"steps", 0}}}};
  json.update(parse_json("{" + keys + "}"));
  return run_scenario(Scenario(json));
}

inline Json analysis_of(const Json& game, const std::string& keys = "") {
  return result_of(game, keys).at("analysis");
}

/// The measures of the first run.
inline Json measures_of(const Json& game, const std::string& keys) {
  return result_of(game, keys).at("runs").at(0).at("measures");
}

inline Json gallery_game(const std::string& id) {
  return parse_json(contents_of(SOURCE_DIR "/web/gallery/" + id + ".json")).at("game");
}

/// The rows of `cell(i, j)`, which may be a number or a formula.
inline Json payoff_rows(Index rows, Index columns, const auto& cell) {
  Json table = Json::array();
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; ++j) table[i][j] = cell(i, j);
  }
  return table;
}

/// Whole payoffs from `low` to `high`, both included.
inline Json random_payoffs(Random& random, Index rows, Index columns, Index low, Index high) {
  return payoff_rows(rows, columns,
                     [&](Index, Index) { return low + random.below(high - low + 1); });
}

inline Json bimatrix_game(const Json& a, const Json& b) {
  return {{"kind", "matrix"}, {"payoffs", Json::array({a, b})}};
}

inline Json zero_sum_game(const Json& table) {
  const Matrix a = matrix_from(table);
  return bimatrix_game(table,
                       payoff_rows(a.rows(), a.cols(), [&](Index i, Index j) { return -a(i, j); }));
}

/// A player for each loss, with the variables x, y and z in turn.
inline Json game_of_losses(std::initializer_list<const char*> losses) {
  Json players = Json::array();
  for (const char* loss : losses) {
    const std::string variable(1, "xyz"[players.size()]);
    players.push_back({{"variables", Json::array({variable})}, {"loss", loss}});
  }
  return {{"kind", "smooth"}, {"players", players}};
}

/// 0 to count − 1, in a random order.
inline std::vector<Index> random_order(Random& random, Index count) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (Index k = 1; k < count; ++k) std::swap(order[k], order[random.below(k + 1)]);
  return order;
}

inline Json in_order(const Json& list, const std::vector<Index>& order) {
  Json arranged = Json::array();
  for (const Index k : order) arranged.push_back(list.at(k));
  return arranged;
}

/// A list's entries as sorted text, to compare lists whose order means nothing.
inline std::vector<std::string> as_set(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& entry : list) texts.push_back(to_text(entry));
  std::ranges::sort(texts);
  return texts;
}

/// Every number in a nested value, in order.
inline std::vector<double> numbers_in(const Json& value) {
  if (!value.is_structured()) return {value.get<double>()};
  std::vector<double> numbers;
  for (const Json& part : value) numbers.append_range(numbers_in(part));
  return numbers;
}

inline testing::AssertionResult all_near(const Json& actual, const std::vector<double>& expected,
                                         double within) {
  const auto near = [=](double a, double b) { return std::abs(a - b) <= within; };
  return std::ranges::equal(numbers_in(actual), expected, near)
             ? testing::AssertionSuccess()
             : testing::AssertionFailure() << to_text(actual) << " against " << to_text(expected);
}

/// Whether an object has every key of the one written out, with the same value.
inline testing::AssertionResult has_fields(const Json& object, std::string_view fields) {
  const Json wanted = parse_json(fields);
  for (const auto& [key, value] : wanted.items()) {
    if (!object.contains(key) || object[key] != value)
      return testing::AssertionFailure()
             << to_text(object) << " lacks " << key << ": " << to_text(value);
  }
  return testing::AssertionSuccess();
}

}  // namespace saddle
