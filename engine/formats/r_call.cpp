// Matrices as they are written in R: matrix(c(3, 2, 1, 4), nrow = 2), rbind(…) and cbind(…).
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "engine/base/node.h"
#include "engine/formats/notations.h"

namespace saddle {
namespace {

/// Where the next such call has its bracket.
std::size_t next_r_call(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find('(', from); at != kNowhere; at = text.find('(', at + 1)) {
    const std::string_view before = text.substr(0, at);
    const bool named =
        before.ends_with("matrix") || before.ends_with("rbind") || before.ends_with("cbind");
    if (named && text.substr(at, 40).contains("c(")) return at;
  }
  return kNowhere;
}

/// An argument's name, which may be empty, and its value.
std::pair<std::string_view, std::string_view> r_argument(std::string_view text) {
  const auto sides = split_outside(text, "=");
  return {sides.size() > 1 ? sides[0] : "", sides.back()};
}

CellTexts r_vector(std::string_view value) {
  if (!value.starts_with('c') || !is_enclosed(value.substr(1), "("))
    throw Refusal("table", in_quotes(value) + " is not a list such as c(1, 2)");
  const auto items = split_outside(inside(value.substr(1)), ",");
  return {items.begin(), items.end()};
}

std::vector<CellTexts> transposed(const std::vector<CellTexts>& columns) {
  std::vector<CellTexts> rows(columns[0].size());
  for (const CellTexts& column : columns) {
    if (column.size() != rows.size()) throw Refusal("table", "its columns differ in length");
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column[row]);
  }
  return rows;
}

std::vector<CellTexts> r_matrix(const std::vector<std::string_view>& arguments) {
  std::map<std::string_view, std::string_view> given;
  for (const std::string_view argument : arguments) {
    if (const auto [name, value] = r_argument(argument); !name.empty()) given[name] = value;
  }
  // Arguments without names fill the places that the named ones leave.
  for (const std::string_view argument : arguments) {
    if (!r_argument(argument).first.empty()) continue;
    for (const char* name : {"data", "nrow", "ncol", "byrow"}) {
      if (given.emplace(name, argument).second) break;
    }
  }
  const CellTexts entries = r_vector(given["data"]);
  const auto count = static_cast<double>(entries.size());
  const auto columns = SheetCell(given["ncol"]).decimal();
  const double rows = SheetCell(given["nrow"]).decimal().value_or(count / columns.value_or(1));
  if (!(rows >= 1 && rows <= count) || rows != std::floor(rows) || std::fmod(count, rows) != 0 ||
      (columns && rows * *columns != count))
    throw Refusal("table", fmt::format("{} entries do not fill these rows and columns", count));
  const bool by_row = given["byrow"].starts_with('T');
  const auto length = static_cast<Index>(by_row ? count / rows : rows);
  std::vector<CellTexts> runs;
  for (auto at = entries.begin(); at != entries.end(); at += length)
    runs.emplace_back(at, at + length);
  return by_row ? runs : transposed(runs);
}

/// The names of the rows and of the columns, from `dimnames = list(c(…), c(…))`.
std::array<CellTexts, 2> r_dimnames(const std::vector<std::string_view>& arguments) {
  std::array<CellTexts, 2> names;
  for (const std::string_view argument : arguments) {
    const auto [name, value] = r_argument(argument);
    if (name != "dimnames" || !value.starts_with("list(")) continue;
    const auto lists = split_outside(inside(value.substr(4)), ",");
    for (std::size_t side = 0; side < std::min<std::size_t>(lists.size(), 2); ++side) {
      if (const auto list = r_argument(lists[side]).second; list.starts_with("c("))
        names[side] = r_vector(list);
    }
  }
  return names;
}

/// Returns whether there were names that fit. An apostrophe keeps a name from being read as a
/// number.
bool add_names(std::vector<CellTexts>& rows, const std::array<CellTexts, 2>& names) {
  const auto label = [](std::string_view name) {
    return "'" +
           std::string(name.size() > 1 && has_any(name.substr(0, 1), "\"'") ? inside(name) : name);
  };
  const bool beside = names[0].size() == rows.size();
  const bool above = names[1].size() == rows[0].size();
  for (std::size_t row = 0; beside && row < rows.size(); ++row)
    rows[row].insert(rows[row].begin(), label(names[0][row]));
  if (above)
    rows.emplace(rows.begin(), beside ? 1 : 0)
        ->append_range(names[1] | std::views::transform(label));
  return beside || above;
}

}  // namespace

bool is_r_call(std::string_view signs) { return next_r_call(signs, 0) != kNowhere; }

Sheet split_r_call(std::string_view text) {
  Sheet sheet{.bare = true};
  for (std::size_t at = next_r_call(text, 0), end = 0; at != kNowhere;
       at = next_r_call(text, end)) {
    std::string_view before = text.substr(end, at - end);
    end = closing_bracket(text, at);
    if (end == kNowhere) throw Refusal("table", "a bracket is never closed");
    const auto arguments = split_outside(text.substr(at + 1, end - at - 1), ",");
    std::vector<CellTexts> rows;
    if (before.ends_with("matrix")) {
      rows = r_matrix(arguments);
    } else {
      for (const auto argument : arguments) rows.push_back(r_vector(r_argument(argument).second));
      if (before.ends_with("cbind")) rows = transposed(rows);
    }
    before.remove_suffix(before.ends_with("matrix") ? 6 : 5);
    before.remove_prefix(before.find_last_of("\n=>;") + 1);
    if (before.contains("<-")) before.remove_prefix(before.rfind("<-") + 2);
    const auto after = text.substr(end + 1, text.find_first_of("\n;#", end) - end - 1);
    scale_matrix(rows, trimmed(before), trimmed(after));
    if (add_names(rows, r_dimnames(arguments))) sheet.bare = false;
    sheet.add_matrix(rows);
  }
  return sheet;
}

}  // namespace saddle
