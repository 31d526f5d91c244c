#include "engine/formats/quantum_text.h"

#include <format>
#include <ranges>

#include "engine/families/strategic/complex_cells.h"
#include "engine/formats/matrix_text.h"
#include "engine/scenario/edits.h"

namespace saddle {
namespace {

std::string entry_text(const Json& entry, Index size, const Parameters& parameters) {
  return entry.is_object() ? matrix_text(read_complex_matrix(Node(entry, ""), size, parameters))
                           : cell_text(entry);
}

Json read_outcomes(const std::string& text) {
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

}  // namespace

std::string operator_text(const WrittenObservable& observable, const Parameters& parameters) {
  const Index size = joint_size(observable.game().dimensions);
  if (observable.json().is_object() && size > kLargestShownMatrix)
    return std::format("A {0} × {0} matrix. Paste another to replace it.", size);
  return entry_text(observable.json(), size, parameters);
}

void set_operator(Json& scenario, const WrittenObservable& observable, const std::string& text) {
  const bool is_matrix = text.find_first_of("[;,") != std::string::npos ||
                         (text.contains('\n') && text.find_first_of("IXYZ") == std::string::npos);
  if (!is_matrix) {
    observable.in(scenario) = text;
    return;
  }
  const ComplexMatrix matrix = read_matrix_text(text);
  observable.in(scenario) = complex_matrix_json(matrix);
  const QuantumSpec& game = observable.game();
  const Index rows = matrix.rows();
  if (game.can.observable_dimension == 0 || rows == game.can.observable_dimension) return;
  const auto root = static_cast<Index>(std::lround(std::sqrt(rows)));
  const Index first = root * root == rows ? root : game.dimensions[0];
  if (rows % first != 0 || rows < 4)
    throw Refusal("", std::format("{} rows do not fit these dimensions: set those first", rows));
  set_dimensions(scenario, {first, rows / first});
}

std::string outcomes_text(const WrittenObservable& observable, const Parameters& parameters) {
  std::string text;
  for (const Json& outcome : observable.json()["measurement"]) {
    const Json& effect = outcome["operator"];
    std::string written = entry_text(effect, joint_size(observable.game().dimensions), parameters);
    std::ranges::replace(written, '\n', ';');
    text += std::format("{}{}: {}", text.empty() ? "" : "\n", cell_text(outcome["payoff"]),
                        effect.is_object() ? "[" + written + "]" : written);
  }
  return text;
}

void set_outcomes(Json& scenario, const WrittenObservable& observable, const std::string& text) {
  observable.in(scenario) = {{"measurement", read_outcomes(text)}};
}

std::string density_text(const Scenario& scenario, int player) {
  return entry_text(scenario.written_start()[player],
                    scenario.game().as<QuantumSpec>().dimensions[player], scenario.parameters());
}

void set_density(Json& scenario, int player, const std::string& text) {
  set_player_start(scenario, player,
                   text == "random" ? Json(text) : complex_matrix_json(read_matrix_text(text)));
}

}  // namespace saddle
