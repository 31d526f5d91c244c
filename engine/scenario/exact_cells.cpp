#include "engine/formula/exact.h"
#include "engine/scenario/files.h"

namespace saddle {

// A number that a double holds stays as it was typed.
std::vector<std::vector<std::string>> exact_cells(const Scenario& scenario) {
  ExactReader reader(scenario.json().value("parameters", Json::object()), scenario.parameters());
  std::vector<std::vector<std::string>> texts;
  for (const auto& cells : PayoffTable::of(scenario.game()).cells) {
    auto& own = texts.emplace_back();
    for (const Json& cell : cells)
      own.push_back(cell.is_number() ? cell_text(cell) : fraction_text(reader.read(cell)));
  }
  return texts;
}

}  // namespace saddle
