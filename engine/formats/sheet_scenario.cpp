#include "engine/formats/sheet_scenario.h"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <numeric>

#include "engine/families/gan/gan_spec.h"
#include "engine/families/strategic/payoff_table.h"
#include "engine/families/strategic/quantum_spec.h"
#include "engine/formats/block.h"
#include "engine/formats/matrix_text.h"
#include "engine/formats/sheet_layout.h"
#include "engine/formats/sheet_use.h"
#include "engine/formula/cells.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/free_names.h"

namespace saddle {
namespace {

/// The present scenario without its words, if its game is of this kind, or else an empty one.
Json scenario_to_fill(const SheetPlan& plan, const Json& present, std::string_view kind,
                      const char* untitled) {
  const bool kept = present.is_object() && present["game"]["kind"] == kind;
  Json scenario = kept ? present : Json{{"version", Scenario::kVersion}};
  scenario.erase("notes");
  scenario.erase("lesson");
  if (scenario.contains("view")) scenario["view"].erase("step");
  const std::string title = plan.title != nullptr ? SheetCell(plan.title->words()).label()
                            : kept                ? untitled
                                                  : "";
  if (!title.empty()) set_title(scenario, title);
  return scenario;
}

/// For each row of a population's table, the column of the same label.
std::vector<Index> matching_columns(const CellBlock& block) {
  const auto& rows = block.row_labels;
  const auto& columns = block.column_labels;
  std::vector<Index> order(block.cells.size());
  std::iota(order.begin(), order.end(), 0);
  if (rows.empty() || columns.empty()) return order;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto matches = [&](Index j) {
      return !rows[i].empty() && boost::iequals(rows[i], columns[j]);
    };
    const auto found = std::find_if(order.begin() + i, order.end(), matches);
    if (found != order.end()) std::swap(order[i], *found);
  }
  const bool moved = !std::ranges::is_sorted(order);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto matches = [&](const std::string& label) { return boost::iequals(rows[i], label); };
    if (matches(columns[order[i]])) continue;
    if (moved || (!rows[i].empty() && std::ranges::any_of(columns, matches)))
      throw Refusal("table",
                    fmt::format("the columns are in another order than the rows, and {} has "
                                "no column of its own",
                                in_quotes(rows[i])));
  }
  return order;
}

/// Blames a formula that has no value, such as 1/(a - a), on its cell.
Matrix values_of(const CellBlock& block, const Outcomes& outcomes, int part,
                 const Parameters& parameters) {
  return Matrix::NullaryExpr(outcomes.rows(), outcomes.columns(), [&](Index i, Index j) {
    try {
      return read_constant(Node(block.cells[i][j][part], ""), parameters);
    } catch (const Refusal& refusal) {
      throw CellRefusal(outcomes.at(i, j, part % outcomes.cells()), refusal.cause);
    }
  });
}

/// Values that differ, so that two formulas agree only if they are the same.
Parameters trial_values(const std::vector<std::string>& names) {
  Parameters values;
  for (const std::string& name : names)
    values[name] = 1 / std::sqrt(2.1 + static_cast<double>(values.size()));
  return values;
}

/// Two payoffs make one population only if the column earns what the row would in its place.
void check_symmetry(const CellBlock& block, const Outcomes& outcomes,
                    const std::vector<Index>& order, const Parameters& parameters) {
  const Matrix own = values_of(block, outcomes, 0, parameters);
  const Matrix other = values_of(block, outcomes, 1, parameters);
  for (Index i = 0; i < own.rows(); ++i) {
    for (Index j = 0; j < own.rows(); ++j) {
      if (std::abs(other(i, order[j]) - own(j, order[i])) <= 1e-12 * std::abs(own(j, order[i])))
        continue;
      throw CellRefusal(
          outcomes.at(i, order[j], outcomes.cells() - 1),
          fmt::format("one population needs a symmetric game, but the column player gets {} here, "
                      "where the row player would get {}",
                      cell_text(block.cells[i][order[j]][1]),
                      cell_text(block.cells[j][order[i]][0])));
    }
  }
}

void check_game_shape(const Outcomes& outcomes, bool population) {
  const Index rows = outcomes.rows();
  const Index columns = outcomes.columns();
  if (std::max(rows, columns) > kMaxStrategies)
    throw Refusal("table",
                  fmt::format("a game has 1 to {} strategies for each player, but this is {} × {}",
                              kMaxStrategies, rows, columns));
  if (population && rows != columns)
    throw Refusal("table", fmt::format("one population needs a square table, but this is {} × {}",
                                       rows, columns));
}

Json game_scenario(const SheetPlan& plan) {
  const bool population = plan.reading.as == TableUse::population;
  const Outcomes outcomes(plan);
  check_game_shape(outcomes, population);
  const CellBlock block = block_of(plan);
  const bool pairs = block.cells[0][0].size() == 2;
  Json scenario = scenario_to_fill(plan, nullptr, "", "");
  const Parameters trial = trial_values(define_free_names(scenario, block.cells));
  for (int part = 0; part < (pairs ? 2 : 1) && !trial.empty(); ++part)
    values_of(block, outcomes, part, trial);

  std::vector<Index> order(outcomes.columns());
  std::iota(order.begin(), order.end(), 0);
  if (population) order = matching_columns(block);
  if (population && pairs) check_symmetry(block, outcomes, order, trial);
  PayoffTable table = PayoffTable::zeros({outcomes.rows(), outcomes.columns()}, population ? 1 : 2);
  for (Index cell = 0; cell < table.size(); ++cell) {
    const auto& payoffs = block.cells[cell / outcomes.columns()][order[cell % outcomes.columns()]];
    table.cells[0][cell] = payoffs[0];
    if (!population) table.cells[1][cell] = pairs ? payoffs[1] : negated(payoffs[0]);
  }
  if (!block.row_labels.empty() || !block.column_labels.empty()) {
    table.strategies = {
        population && block.row_labels.empty() ? block.column_labels : block.row_labels,
        block.column_labels};
    table.strategies[0].resize(outcomes.rows());
    table.strategies[1].resize(outcomes.columns());
    table.strategies.resize(table.cells.size());
  }
  replace_game(scenario, table.game());
  return scenario;
}

Json points_scenario(const SheetPlan& plan, const Json& present) {
  const bool pairs = plan.reading.layout == PayoffLayout::pairs;
  if (!pairs && plan.width() != 2)
    throw Refusal("table",
                  fmt::format("points need two columns of numbers, but this has {}", plan.width()));
  if (const Index count = plan.height() * (pairs ? plan.width() : 1); count > kMaxPoints)
    throw Refusal("table",
                  fmt::format("a GAN takes at most {} points, but this has {}", kMaxPoints, count));
  Json points = Json::array();
  const CellBlock block = block_of(plan);
  for (const auto& row : block.cells) {
    for (const auto& cell : row) {
      if (points.empty() || points.back().size() == 2) points.emplace_back();
      // A decimal too long to be kept exactly is a number all the same.
      for (const Json& part : cell)
        points.back().push_back(part.is_string() ? Json(read_constant(Node(part, ""))) : part);
    }
  }
  Json scenario = scenario_to_fill(plan, present, "gan", "Opened points");
  Json game = scenario.value("game", Json{{"kind", "gan"}});
  game["data"] = {{"shape", "points"}, {"points", std::move(points)}};
  const auto is_own_name = [](const std::string& label) {
    return !std::ranges::contains(Words{"", "x", "y", "X", "Y"}, label);
  };
  if (!pairs && std::ranges::count_if(block.column_labels, is_own_name) == 2)
    game["data"][kAxesKey] = block.column_labels;
  replace_game(scenario, game);
  return scenario;
}

Json observable_scenario(const SheetPlan& plan, const Json& present) {
  const Index size = plan.height();
  if (size != plan.width())
    throw Refusal("table",
                  fmt::format("an observable is square, but this is {} × {}", size, plan.width()));
  const auto dimensions = dimensions_for(size);
  if (!dimensions)
    throw Refusal("table",
                  fmt::format("an observable's size is the product of two dimensions from 2 to {}, "
                              "which {} is not",
                              kMaxDimension, size));
  Json scenario = scenario_to_fill(plan, present, "quantum", "Opened observable");
  Json game{{"kind", "quantum"}, {"dims", *dimensions}, {"observable", matrix_cells_of(plan)}};
  const Json old = scenario.value("game", Json::object()).value("dims", Json::array());
  const bool fits = old.size() == 2 && old[0].get<Index>() * old[1].get<Index>() == size;
  if (fits) game["dims"] = old;
  else scenario.erase("view");
  define_free_names(scenario, game["observable"]);
  Node(game, "table").placing([&] { replace_game(scenario, game); });
  if (fits) set_start(scenario, present["start"]);
  return scenario;
}

}  // namespace

Sheet split_table(std::string_view text, const Reading& chosen) {
  if (text.size() > kMaxTableBytes) throw Refusal("table", "it is larger than 4 MiB");
  return split_sheet(text, chosen);
}

Json scenario_of_plan(const SheetPlan& plan, const Json& present) {
  if (plan.is_game()) return game_scenario(plan);
  return plan.reading.as == TableUse::points ? points_scenario(plan, present)
                                             : observable_scenario(plan, present);
}

Json read_table(std::string_view text, const Reading& chosen) {
  const Sheet sheet = split_table(text, chosen);
  const SheetPlan plan = plan_table(sheet, chosen);
  if (plan.doubts.empty()) return scenario_of_plan(plan);
  const Doubt& doubt = plan.doubts[0];
  throw Refusal(doubt.place, doubt.cause + "; choose with " + doubt.flags);
}

}  // namespace saddle
