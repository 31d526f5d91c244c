#include "engine/formats/exact_cells.h"

#include "engine/families/strategic/payoff_table.h"
#include "engine/formula/exact.h"

namespace saddle {

// A number that a double holds stays as it was typed.
std::vector<std::vector<std::string>> exact_cells(const Scenario& scenario) {
  ExactReader reader(scenario.written_parameters().cells, scenario.parameters());
  std::vector<std::vector<std::string>> texts;
  for (const auto& cells : PayoffTable::of(scenario.game().as<ClassicalSpec>()).cells) {
    auto& own = texts.emplace_back();
    for (const Json& cell : cells)
      own.push_back(cell.is_number() ? cell_text(cell) : fraction_text(reader.read(cell)));
  }
  return texts;
}

}  // namespace saddle
