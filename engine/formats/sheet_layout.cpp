#include "engine/formats/sheet_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/formats/edge.h"

namespace saddle {
namespace {

/// Removes what is no entry from a list, if it all lies between two halves of at least two each.
/// Returns what it removed.
template <class Item>
std::vector<Item> close_middle(std::vector<Item>& items, const auto& is_entry) {
  const auto gap = std::ranges::find_if_not(items, is_entry);
  const auto rest = std::find_if(gap, items.end(), is_entry);
  const auto half = gap - items.begin();
  if (half < 2 || items.end() - rest != half || !std::all_of(rest, items.end(), is_entry))
    return {};
  std::vector<Item> removed(gap, rest);
  items.erase(gap, rest);
  return removed;
}

/// The size of the equal blocks that gaps in a rising list cut it into, or 0 if they do not.
Index block_size(const std::vector<Index>& positions) {
  const Index count = std::ssize(positions);
  Index size = 1;
  while (size < count && positions[size] == positions[size - 1] + 1) ++size;
  for (Index k = 1; k < count; ++k) {
    if ((positions[k] > positions[k - 1] + 1) != (k % size == 0)) return 0;
  }
  return size > 1 && size < count && count % size == 0 ? size : 0;
}

/// What an axis shows of a second payoff.
enum class Doubling : std::uint8_t { none, alternating, halves, blocks };

Doubling doubling_of(const std::vector<Index>& positions, const Edge& labels) {
  const Index count = std::ssize(positions);
  const Index block = block_size(positions);
  if (count < 4) return Doubling::none;
  const bool labelled = labels.filled().size() > 0 && !labels.has_period(1);
  if (labelled && count % 2 == 0 && labels.comes_in_twos()) return Doubling::alternating;
  if (2 * block == count || (labelled && count % 2 == 0 && labels.has_period(count / 2)))
    return Doubling::halves;
  if (block == 2 || (labelled && labels.has_period(2))) return Doubling::alternating;
  return block > 0 ? Doubling::blocks : Doubling::none;
}

}  // namespace

void close_gaps(SheetPlan& plan) {
  const auto holds_payoffs = [&](const SheetLine* line) {
    const Edge own = Edge::along(*line, plan.columns);
    const bool unlabelled = !plan.label_column || (*line)[*plan.label_column].empty();
    if (plan.heading != nullptr && own == Edge::along(*plan.heading, plan.columns) &&
        (unlabelled || !line->has_number()))
      return false;
    return own.any(CellKind::number) ||
           (plan.symbolic && line->filled() > 1 && !own.any(CellKind::word));
  };
  for (const SheetLine* line : close_middle(plan.rows, holds_payoffs)) {
    if (plan.heading != nullptr && line->filled() >= plan.width()) plan.second_heading = line;
  }
  close_middle(plan.columns, [&](Index column) {
    return plan.symbolic || Edge::down(plan.rows, column).any(CellKind::number);
  });
}

void find_layout(SheetPlan& plan, const Sheet& sheet) {
  using enum PayoffLayout;
  if (plan.reading.layout) return;
  plan.reading.layout = single;
  std::vector<Index> numbers;
  for (const SheetLine* line : plan.rows) numbers.push_back(line->number);
  const Doubling down =
      doubling_of(numbers, Edge::down(plan.rows, plan.label_column.value_or(kMaxSheetColumns)));
  const Doubling across = doubling_of(
      plan.columns, plan.heading != nullptr ? Edge::along(*plan.heading, plan.columns) : Edge());
  const auto suspect = [&](PayoffLayout layout, const char* cause, PayoffLayout other = single) {
    plan.reading.layout = layout;
    plan.doubt(&Reading::layout, "table", cause, name_of(layout), name_of(other));
  };
  if (sheet.named_matrices && (!plan.is_game() || down != Doubling::halves))
    plan.doubts.push_back({key_of(&Reading::layout), "table",
                           "it holds several matrices, which are read as one", "--layout single"});
  else if (!plan.is_game()) return;
  else if (sheet.cube) suspect(stacked, "it may be two matrices, or one matrix of pairs", pairs);
  else if (sheet.named_matrices) plan.reading.layout = stacked;
  else if (down == Doubling::halves)
    suspect(stacked, "it may be two players' matrices, one above the other, or one matrix");
  else if (across == Doubling::halves)
    suspect(beside, "it may be two players' matrices, side by side, or one matrix");
  else if (across == Doubling::alternating)
    suspect(columns, "each outcome may have two columns, one for each player, or one");
  else if (down == Doubling::alternating)
    suspect(rows, "each outcome may have two rows, one for each player, or one");
  else if (down == Doubling::blocks || across == Doubling::blocks)
    plan.doubts.push_back({key_of(&Reading::layout), "table",
                           "it may be several matrices, which are read as one", "--layout single"});
}

Outcomes::Axis::Axis(Index entries, bool alternates, bool halved, const char* name)
    : count(entries) {
  if (!alternates && !halved) return;
  if (entries % 2 != 0)
    throw Refusal("table", fmt::format("two payoffs for each outcome need an even number of {}, "
                                       "but it has {}",
                                       name, entries));
  count = entries / 2;
  stride = alternates ? 2 : 1;
  second = alternates ? 1 : count;
}

std::vector<std::string> Outcomes::Axis::labels(const auto& label_at) const {
  std::vector<std::string> all;
  for (Index k = 0; k < count; ++k)
    all.push_back(label_at(at(k, label_at(at(k, 0)).empty() ? 1 : 0)).label());
  return std::ranges::all_of(all, &std::string::empty) ? std::vector<std::string>() : all;
}

Outcomes::Outcomes(const SheetPlan& plan)
    : plan_(plan),
      rows_(plan.height(), plan.reading.layout == PayoffLayout::rows,
            plan.reading.layout == PayoffLayout::stacked, "rows"),
      columns_(plan.width(), plan.reading.layout == PayoffLayout::columns,
               plan.reading.layout == PayoffLayout::beside, "columns") {
  check_second_labels();
}

// A second matrix with other labels may be transposed, or in another order.
void Outcomes::check_second_labels() const {
  const auto check = [](const SheetCell& first, const Spot& second) {
    const SheetCell& cell = second.cell();
    if (first.empty() || cell.empty() || cell.is_number() || first.label() == cell.label()) return;
    throw CellRefusal(second, fmt::format("the second matrix has {} where the first has {}",
                                          in_quotes(cell.label()), in_quotes(first.label())));
  };
  const bool stacked = plan_.reading.layout == PayoffLayout::stacked;
  for (Index i = 0; stacked && plan_.label_column && i < rows(); ++i)
    check(plan_.row_label(i), {plan_.rows[rows_.at(i, 1)], *plan_.label_column});
  const SheetLine* const heading = stacked ? plan_.second_heading
                                   : plan_.reading.layout == PayoffLayout::beside ? plan_.heading
                                                                                  : nullptr;
  for (Index j = 0; heading != nullptr && j < columns(); ++j)
    check(plan_.column_label(j), {heading, plan_.columns[columns_.at(j, 1)]});
}

Spot Outcomes::at(Index row, Index column, int cell) const {
  return plan_.at(rows_.at(row, cell), columns_.at(column, cell));
}

std::vector<std::string> Outcomes::row_labels() const {
  return rows_.labels([&](Index row) { return plan_.row_label(row); });
}

std::vector<std::string> Outcomes::column_labels() const {
  return columns_.labels([&](Index column) { return plan_.column_label(column); });
}

}  // namespace saddle
