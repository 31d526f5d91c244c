#include "engine/formats/sheet_use.h"

#include <algorithm>

#include "engine/families/strategic/classical_spec.h"
#include "engine/families/strategic/quantum_spec.h"
#include "engine/formats/edge.h"
#include "engine/formats/sheet_extras.h"

namespace saddle {
namespace {

bool is_symmetric_text(const SheetPlan& plan) {
  for (Index i = 0; i < plan.height(); ++i) {
    for (Index j = 0; j < i; ++j) {
      if (plan.at(i, j).cell().text != plan.at(j, i).cell().text) return false;
    }
  }
  return true;
}

/// Whether the rows and the columns have the same labels, in any order.
bool has_one_set_of_labels(const SheetPlan& plan) {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  for (Index k = 0; k < plan.height(); ++k) {
    rows.push_back(plan.row_label(k).text);
    columns.push_back(plan.column_label(k).text);
  }
  return !rows[0].empty() && std::ranges::is_permutation(rows, columns);
}

/// What a table that has been planned as a game of two players is more likely to be.
TableUse likely_use(const SheetPlan& game, std::optional<Kind> shown) {
  const bool single = game.reading.layout == PayoffLayout::single;
  const bool square = single && game.height() == game.width();
  const bool long_list = game.height() > kMaxStrategies;
  const bool cornered =
      game.label_column && game.heading != nullptr && (*game.heading)[*game.label_column].empty();
  if (std::ranges::any_of(game.spots(), [](const Spot& spot) { return spot.cell().is_complex(); }))
    return TableUse::observable;
  if (is_headed_x_and_y(game) && (long_list || !cornered) && !(square && game.width() > 2))
    return TableUse::points;
  if (!shown) return TableUse::players;
  const bool bimatrix =
      game.reading.layout == PayoffLayout::pairs && game.width() > 1 && game.height() > 1;
  if ((shown == Kind::gan || (long_list && !square)) && !bimatrix && !(square && game.width() > 2))
    return TableUse::points;
  if (!square || shown == Kind::matrix) return TableUse::players;
  if (shown == Kind::quantum && !game.label_column && dimensions_for(game.height()) &&
      is_symmetric_text(game))
    return TableUse::observable;
  return shown == Kind::population || has_one_set_of_labels(game) ? TableUse::population
                                                                  : TableUse::players;
}

/// A run's series has the columns that Saddle's samples have, and more.
void refuse_series(const Sheet& sheet) {
  if (!sheet.lines.empty() && sheet.lines[0].words().starts_with("run rule step time"))
    throw Refusal(
        "table",
        "this is the series of a run, which holds no game; its scenario or a figure of it does");
}

}  // namespace

SheetPlan plan_table(const Sheet& sheet, Reading chosen, std::optional<Kind> shown) {
  if (chosen.as) return plan_sheet(sheet, chosen);
  refuse_series(sheet);
  chosen.as = TableUse::players;
  SheetPlan plan = plan_sheet(sheet, chosen);
  chosen.as = likely_use(plan, shown);
  if (chosen.as != TableUse::players) plan = plan_sheet(sheet, chosen);
  const bool long_list = plan.height() > kMaxStrategies;
  if (chosen.as == TableUse::points && !long_list && shown != Kind::gan) {
    plan.doubt(&Reading::as, "table", "columns headed x and y may be points, or payoffs", "points",
               "players");
    std::ranges::rotate(plan.doubts, plan.doubts.end() - 1);
  } else if (chosen.as == TableUse::players && long_list && plan.width() <= 3) {
    plan.doubts.insert(
        plan.doubts.begin(),
        {key_of(&Reading::as), "table",
         "it has more rows than a game's 100 strategies, and may be points", "--as points"});
  }
  return plan;
}

std::optional<std::array<Index, 2>> dimensions_for(Index size) {
  for (auto first = static_cast<Index>(std::sqrt(size)); first >= 2; --first) {
    if (size % first == 0 && size / first <= kMaxDimension) return {{first, size / first}};
  }
  return std::nullopt;
}

}  // namespace saddle
