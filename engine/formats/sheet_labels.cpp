#include "engine/formats/sheet_labels.h"

#include <algorithm>

#include "engine/formats/edge.h"
#include "engine/formats/scanning.h"

namespace saddle {
namespace {

/// Whether an edge holds labels, and whether the table leaves no room to think otherwise.
struct Hunch {
  bool labels;
  bool sure;
};
constexpr Hunch kLabels{true, true};
constexpr Hunch kEntries{false, true};
constexpr Hunch kLikelyLabels{true, false};
constexpr Hunch kLikelyEntries{false, false};

/// Running words that read as a title, such as "Payoff matrix".
bool is_phrase(const SheetLine& line) {
  if (!line.running || line.has_number()) return false;
  const std::string& first = line[line.start()].text;
  const bool capital = first[0] >= 'A' && first[0] <= 'Z';
  return line.cells.back().text.ends_with(':') ||
         std::ranges::any_of(line.cells, [&](const SheetCell& cell) {
           return is_among(cell.text, "payoff payoffs matrix game table") ||
                  (capital && cell.is_word() && std::islower(cell.text[0] & 127) != 0 &&
                   is_latin(cell.text[0]));
         });
}

/// Whether a line has too few cells to label the columns, or reads as a title.
bool is_caption(const SheetPlan& plan, const SheetLine& line) {
  if (line.filled() > 1) return is_phrase(line) && plan.reading.column_labels != true;
  return plan.width() > 2 || line.start() != plan.columns.back();
}

/// Units, the same in every column, or the two players' names under each strategy.
bool is_subheading(const SheetPlan& plan, const SheetLine& line, const SheetLine& upper) {
  if (line.has_number() || upper.filled() < 2 || is_phrase(upper)) return false;
  const Edge own = Edge::along(line, plan.columns).filled();
  const Edge names = Edge::along(upper, plan.columns).filled();
  const Index period = own.size() >= 2 * (names.size() - 1) && own.size() >= 4 ? 2 : 1;
  return own.size() > period && own.has_period(period) && !names.has_period(1);
}

/// For an edge of names such as a and b, which may as well be parameters. `rest` is how many rows
/// or columns there are without it, and `square` whether the table then is.
Hunch hunch_of_names(const SheetPlan& plan, const Edge& edge, Index rest, bool square) {
  if (edge.any(CellKind::formula)) return plan.symbolic ? kEntries : kLikelyEntries;
  if (plan.symbolic) return square ? kLikelyLabels : kEntries;
  return rest == 1 && edge.size() == 2 && plan.is_game() ? kLikelyEntries : kLabels;
}

/// Such as "Row 1" and "Row 2", or "U" and "M".
bool are_alike(const SheetCell& one, const SheetCell& other) {
  if (one.kind == CellKind::name && other.kind == CellKind::name)
    return (one.text[0] < 'a') == (other.text[0] < 'a');
  return one.text.substr(0, 3) == other.text.substr(0, 3);
}

/// For numbers along one side of a table that has labels on the other, as in "Price 10 20 30".
/// Prices and efforts are listed in order. `square` says whether the table is, without them.
Hunch hunch_of_scale(const Edge& scale, bool square) {
  const bool ordered = scale.rises() || (scale.size() > 2 && scale.falls());
  if (scale.size() < 2 || !ordered || scale[0].decimal() < 0) return kEntries;
  if (scale.steps_evenly() || scale[0].decimal() >= 10 || (scale.counts() && square))
    return kLikelyLabels;
  return square || scale.size() > 2 ? kLikelyEntries : kEntries;
}

/// For a first row of numbers beside a word.
Hunch hunch_beside_word(const SheetCell& corner, const Edge& top, const Edge& left) {
  if (left.size() < 2 || are_alike(corner, left[0])) return kEntries;
  return corner.text.contains('\\') ? kLikelyLabels
                                    : hunch_of_scale(top, left.size() == top.size());
}

/// For a first row that is all numbers, as the first column is.
Hunch hunch_among_numbers(const SheetPlan& plan, const Edge& top, const Edge& left) {
  const Edge row = Edge::along(*plan.rows[0], plan.columns);
  // pandas numbers its columns from 0.
  if (row.counts() && row[0].text == "0" && left.size() > 1) {
    const bool decimals = std::ranges::all_of(std::span(plan.rows).subspan(1), [&](auto line) {
      return (*line)[plan.columns[0]].text.contains('.');
    });
    if (decimals || (row.size() > 2 && left.size() == row.size())) return kLikelyLabels;
  }
  const bool mirrored = top == left && top.rises() && top.size() > (top.counts() ? 1 : 2);
  return mirrored && plan.at(1, 2).cell().text != plan.at(2, 1).cell().text ? kLikelyEntries
                                                                            : kEntries;
}

/// For a first row of words.
Hunch hunch_of_words(const SheetPlan& plan, const Edge& left) {
  const SheetLine& line = *plan.rows[0];
  // Nothing tells the title "Stag Hunt" from the labels "Hawk Dove".
  const bool prose = line.running && plan.is_game() && !left.any(CellKind::word) &&
                     std::ranges::all_of(line.cells, [](const SheetCell& cell) {
                       return cell.empty() || (cell.text.size() > 2 && !has_numeral(cell.text));
                     });
  if (!prose || (line.shifted && left.counts())) return kLabels;
  return line.shifted && left.any(CellKind::number) ? kLikelyEntries : kLikelyLabels;
}

Hunch heading_hunch(const SheetPlan& plan) {
  if (plan.height() < 2) return kEntries;
  const SheetLine& line = *plan.rows[0];
  const SheetCell& corner = line[plan.columns[0]];
  const Edge row = Edge::along(line, plan.columns);
  const Edge top = row.rest();
  const Edge left = Edge::down(plan.rows, plan.columns[0]).rest();
  const bool worded = !left.any(CellKind::number);
  if (!line.has_number()) {
    if (line.running && top.any(CellKind::word)) return hunch_of_words(plan, left);
    if (corner.empty()) return kLabels;
    // A corner such as P1/P2 names the players.
    if (worded && !plan.symbolic && top.size() > 1 && !top.any(CellKind::formula)) return kLabels;
    if (top.any(CellKind::word) || (corner.is_word() && !left.any(CellKind::word)))
      return hunch_of_words(plan, left);
    if (top.size() > 1 && top == left && corner.kind != CellKind::name) return kLikelyLabels;
    const Index labelled = left.any(CellKind::word) ? 1 : 0;
    return hunch_of_names(plan, row, left.size(), left.size() + labelled == row.size());
  }
  if (corner.empty()) {
    const bool scales = top.rises() && (left.counts() || (left.size() > 1 && left.rises()));
    if (worded || (top.size() > 1 && (top == left || scales))) return kLabels;
    return top.size() > 1 && top.rises() ? kLikelyLabels : kEntries;
  }
  if (line.ruled && plan.is_game()) return kLikelyLabels;
  if (corner.is_number()) return hunch_among_numbers(plan, top, left);
  if (worded) return plan.is_game() ? hunch_beside_word(corner, top, left) : kEntries;
  const bool named = corner.is_word() ? !is_missing_value(corner.text) : !plan.symbolic;
  return named && top.size() > 1 && top.rises() && left.rises() ? kLikelyLabels : kEntries;
}

/// For a first column of numbers.
Hunch hunch_of_numbered_rows(const SheetPlan& plan, const Edge& left) {
  const Index rest = plan.width() - 1;
  if (plan.heading != nullptr && plan.column_label(0).empty()) {
    const bool whole = !Edge::along(*plan.heading, plan.columns).rest().any(CellKind::empty);
    if (left.counts()) return kLabels;
    if (plan.heading->shifted) return kLikelyLabels;
    return whole || rest % 2 == 0 ? kLabels : kLikelyEntries;
  }
  if (!plan.is_game()) return rest == 2 && left.size() > 2 && left.counts() ? kLabels : kEntries;
  if (plan.heading != nullptr && plan.heading->has_number() && !plan.column_label(0).is_number())
    return kLikelyLabels;
  if (rest < 2) return kEntries;
  if (plan.heading == nullptr)
    return left.counts() && left.size() > 2 && rest == left.size() ? kLikelyEntries : kEntries;
  if (are_alike(plan.column_label(0), plan.column_label(1))) return kEntries;
  return left.size() > 1 && left.counts() ? kLikelyLabels
                                          : hunch_of_scale(left, rest == left.size());
}

Hunch label_column_hunch(const SheetPlan& plan) {
  if (plan.width() < 2) return kEntries;
  const Edge left = Edge::down(plan.rows, plan.columns[0]);
  if (left.any(CellKind::number)) return hunch_of_numbered_rows(plan, left);
  if (left.any(CellKind::word) || (plan.heading != nullptr && plan.column_label(0).empty()))
    return kLabels;
  if (plan.heading != nullptr && !plan.symbolic) return kLabels;
  return hunch_of_names(plan, left.filled(), plan.width() - 1, plan.width() - 1 == left.size());
}

/// The user's choice, or else the hunch, whose doubt is noted.
bool decide(SheetPlan& plan, std::optional<bool> Reading::* choice, Hunch hunch,
            const std::string& place, const char* cause) {
  std::optional<bool>& chosen = plan.reading.*choice;
  if (!chosen && !hunch.sure)
    plan.doubt(choice, place, cause, hunch.labels ? "yes" : "no", hunch.labels ? "no" : "yes");
  chosen = chosen.value_or(hunch.labels);
  return *chosen;
}

void find_heading(SheetPlan& plan, std::vector<const SheetLine*>& above, bool bare) {
  const bool worded = !above.empty() && !is_caption(plan, *above.back());
  if (worded) {
    if (above.size() > 1 && is_subheading(plan, *above.back(), *above.end()[-2])) above.pop_back();
    plan.rows.insert(plan.rows.begin(), above.back());
    above.pop_back();
  }
  const SheetLine& line = *plan.rows[0];
  const bool words = worded && Edge::along(line, plan.columns).any(CellKind::word);
  const bool labels =
      decide(plan, &Reading::column_labels, bare ? kEntries : heading_hunch(plan), row_place(line),
             words ? "this may be the columns' labels, or a title"
                   : "these may be the columns' labels, or entries of the table");
  if (!labels && !words) return;
  if (plan.height() == 1) throw Refusal(row_place(line), "there is nothing below these labels");
  plan.rows.erase(plan.rows.begin());
  if (labels) plan.heading = &line;
  else above.push_back(&line);
}

void find_label_column(SheetPlan& plan, bool bare) {
  // Further left than the labels there may be the row player's name.
  const auto is_wordy = [&](Index k) {
    const Edge edge = Edge::down(plan.rows, plan.columns[k]);
    return !edge.any(CellKind::number) &&
           (!plan.symbolic || (plan.heading != nullptr && plan.column_label(k).empty()));
  };
  const auto names_a_player = [&] {
    return Edge::down(plan.rows, plan.columns[0]).filled().has_period(1) ||
           (plan.heading != nullptr && plan.column_label(1).empty());
  };
  while (!bare && plan.width() > 2 && is_wordy(0) && is_wordy(1) && names_a_player())
    plan.columns.erase(plan.columns.begin());
  if (!decide(plan, &Reading::row_labels, bare ? kEntries : label_column_hunch(plan),
              column_place(plan.columns[0]),
              "these may be the rows' labels, or entries of the table"))
    return;
  if (plan.width() == 1)
    throw Refusal(column_place(plan.columns[0]), "there is nothing beside these labels");
  plan.label_column = plan.columns[0];
  plan.columns.erase(plan.columns.begin());
}

/// A strategy that has a label and no payoffs is a fault, and no gap.
void keep_labelled_columns(SheetPlan& plan) {
  if (plan.heading == nullptr || !plan.is_game()) return;
  const auto skipped = plan.reading.skip_columns.value_or(std::vector<Index>());
  for (Index column = plan.label_column.value_or(plan.columns[0]) + 1;
       column < plan.heading->width(); ++column) {
    const auto place = std::ranges::lower_bound(plan.columns, column);
    if ((place == plan.columns.end() || *place != column) && !(*plan.heading)[column].empty() &&
        !std::ranges::contains(skipped, column + 1))
      plan.columns.insert(place, column);
  }
}

}  // namespace

void find_labels(SheetPlan& plan, std::vector<const SheetLine*> above, bool bare) {
  find_heading(plan, above, bare);
  find_label_column(plan, bare);
  keep_labelled_columns(plan);
  // What stands over the middle of a table names the column player.
  if (!above.empty() &&
      (above[0]->start() <= plan.label_column.value_or(plan.columns[0]) || above[0]->shifted))
    plan.title = above[0];
}

}  // namespace saddle
