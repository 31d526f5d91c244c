#include "engine/formats/quantum_text.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <ranges>

#include "engine/formats/matrix_text.h"
#include "engine/formats/typed_cells.h"
#include "engine/formula/pauli.h"

namespace saddle {
namespace {

bool has_pauli_word(const std::string& text) {
  std::vector<std::string> words;
  boost::split(words, text, !boost::is_alpha());
  return std::ranges::any_of(
      words, [](const std::string& word) { return !word.empty() && is_pauli_word(word); });
}

/// A Pauli sum too may run over several lines.
bool has_rows(const std::string& text) {
  return text.find_first_of("[;&") != std::string::npos || text.contains("{{") ||
         (boost::trim_copy(text).contains('\n') && !has_pauli_word(text));
}

/// Each outcome's payoff and operator, as text.
std::vector<std::pair<std::string, std::string>> outcome_texts(const std::string& text) {
  std::vector<std::pair<std::string, std::string>> entries;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string line(piece.begin(), piece.end());
    const auto colon = line.find(':');
    if (colon != std::string::npos)
      entries.emplace_back(line.substr(0, colon), line.substr(colon + 1));
    else if (!entries.empty()) entries.back().second += "\n" + line;
    else if (!line.empty()) throw Refusal("", "a line starts with the payoff and a colon");
  }
  return entries;
}

}  // namespace

Index matrix_size(const Json& written) {
  return written.contains("re") ? std::ssize(written["re"]) : 0;
}

std::string operator_text(const Json& written) {
  if (matrix_size(written) > kLargestShownMatrix)
    return fmt::format("A {0} × {0} matrix. Paste another to replace it.", matrix_size(written));
  return written.is_object() ? matrix_cells_text(written) : cell_text(written);
}

void type_operator(Edit& edit, int player, const std::string& text) {
  if (has_rows(text)) set_observable_matrix(edit, player, typed_matrix(edit, text));
  else written_observable(edit, player) = boost::trim_copy(text);
}

std::string outcomes_text(const Json& observable) {
  std::vector<std::string> lines;
  for (const Json& outcome : observable["measurement"])
    lines.push_back(cell_text(outcome["payoff"]) + ": " + operator_text(outcome["operator"]));
  return boost::join(lines, "\n");
}

void type_outcomes(Edit& edit, int player, const std::string& text) {
  Json outcomes = Json::array();
  for (const auto& [payoff, effect] : outcome_texts(text)) {
    outcomes.push_back(
        {{"operator", has_rows(effect) ? typed_matrix(edit, effect) : cell_value(effect)},
         {"payoff", cell_value(payoff)}});
  }
  written_observable(edit, player) = {{"measurement", outcomes}};
}

std::string state_text(const Json& written) {
  return written.is_array() ? list_text(written) : operator_text(written);
}

void type_state(Edit& edit, int player, const std::string& text) {
  if (boost::iequals(boost::trim_copy(text), "random"))
    return set_player_start(edit.json, player, "random");
  const Index n = edit.before.game().as<QuantumSpec>().dimensions[player];
  const std::string inner = boost::trim_copy_if(text, boost::is_any_of(" \n[]"));
  if (has_rows(inner)) set_player_start(edit.json, player, typed_matrix(edit, text));
  else if (n == 2) set_player_start(edit.json, player, cell_list(text));
  else
    throw Refusal("", fmt::format("a {0} × {0} density matrix is expected, or the word random", n));
}

Json real_matrix(const Json& rows) { return {{"re", rows}}; }

const Json& real_rows(const Json& matrix) {
  if (matrix.contains("im")) throw Refusal("", "only real numbers fit here");
  return matrix["re"];
}

}  // namespace saddle
