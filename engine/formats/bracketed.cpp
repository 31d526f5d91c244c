// Matrices as lists in brackets, among the code that a program has round them.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/node.h"
#include "engine/formats/notations.h"
#include "engine/formula/formula.h"

namespace saddle {
namespace {

using Pieces = std::vector<std::string_view>;

/// An outermost list, and what else is on its lines.
struct ListInCode {
  std::string_view before;
  std::string_view list;  ///< Empty if it is never closed.
  std::string_view after;
};

/// Without comments, and with MATLAB's continued lines joined.
std::string without_comments(std::string_view text) {
  std::string code;
  for (std::string_view line : lines_of(text)) {
    const bool remark = trimmed(line).starts_with('%') || trimmed(line).starts_with('#');
    line = remark ? "" : line.substr(0, std::min(line.find(" #"), line.find(" % ")));
    // What follows the dots is a comment.
    const std::size_t dots = line.find("...");
    const std::string_view rest = dots == kNowhere ? "0" : trimmed(line.substr(dots + 3));
    const bool continued =
        (rest.empty() || is_latin(rest[0])) && has_numeral(line) && !text.contains("[[");
    code.append(line.substr(0, continued ? dots : kNowhere)) += continued ? ' ' : '\n';
  }
  return code;
}

std::vector<ListInCode> lists_in(std::string_view code) {
  std::vector<ListInCode> lists;
  for (std::size_t done = 0, at = code.find_first_of("[{");
       at != kNowhere && std::ssize(lists) <= kMaxSheetRows; at = code.find_first_of("[{", done)) {
    const std::size_t end = closing_bracket(code, at);
    std::string_view before = code.substr(done, at - done);
    before.remove_prefix(before.rfind('\n') + 1);
    if (end == kNowhere) return lists.push_back({before}), lists;
    const std::string_view list = code.substr(at, end + 1 - at);
    done = end + 1;
    // Out[1], Matrix{Int64} and [EUR] are no lists.
    const bool suffix = !before.empty() && is_latin(before.back());
    if (!has_any(inside(list), ",; \n[{") && (suffix || !trimmed(code).starts_with(list))) continue;
    lists.push_back({before, list, code.substr(done, code.find_first_of("\n[{", done) - done)});
  }
  return lists;
}

bool is_list(std::string_view item) { return is_enclosed(item, "[{"); }
bool is_tuple(std::string_view item) {
  return is_enclosed(item, "(") && split_outside(inside(item), ",").size() > 1;
}

/// The lists within a list, or none if it holds anything else.
Pieces sublists(std::string_view list) {
  const std::string_view inner = trimmed(inside(list));
  if (!has_any(inner, "[{(")) return {};
  Pieces items = pieces_outside(inner, ",; \t\n");
  // NumPy's own wrappers, as in [array([1, 2]), array([3, 4])].
  for (std::string_view& item : items) {
    if (item.contains("array(") && item.ends_with(')')) item = inside(item.substr(item.find('(')));
  }
  const bool tuples = std::ranges::all_of(items, is_tuple) &&
                      split_outside(inner, ";").size() == 1 && split_outside(inner, ",").size() > 1;
  const auto listed = [](std::string_view item) { return is_list(item) || is_elision(item); };
  return tuples || std::ranges::all_of(items, listed) ? items : Pieces();
}

/// In the notation of formulas.
std::string plain_code(std::string_view written) {
  if (written.size() > 1 && has_any(written.substr(0, 1), "'\"") && written.back() == written[0])
    return std::string(inside(written));
  std::string cell(written);
  if (cell.find_first_not_of("0123456789.-+ej") == kNowhere) return cell;
  for (const char* module : {"np.", "numpy.", "math.", "sp.", "sympy."})
    replace_each(cell, module, "");
  const std::string call(leading_name(cell));
  if (const std::string_view rest = std::string_view(cell).substr(call.size());
      is_enclosed(rest, "(")) {
    const auto parts = split_outside(inside(rest), ",");
    if (is_among(call, "fraction rational") && parts.size() == 2)
      return fmt::format("{}/{}", parts[0], parts[1]);
    if (is_among(call, "float64 float32 int64 int32 complex128")) return std::string(inside(rest));
  }
  for (const auto& [from, to] : {std::pair{"//", "/"},
                                 {"*^", "e"},
                                 {"Sqrt[", "sqrt("},
                                 {"Exp[", "exp("},
                                 {"Log[", "log("},
                                 {"Sin[", "sin("},
                                 {"Cos[", "cos("},
                                 {"[", "("},
                                 {"]", ")"}})
    replace_each(cell, from, to);
  return cell == "Pi" ? "pi" : cell;
}

std::vector<CellTexts> cells_of_rows(const Pieces& rows) {
  std::vector<CellTexts> matrix;
  for (Index cells = 0; const std::string_view row : rows) {
    Pieces items = split_outside(row, ",");
    CellTexts& own = matrix.emplace_back();
    if (items.size() > 1) own.assign(items.begin(), items.end());
    else join_imaginary_parts(own = cells_between_spaces(row), std::ssize(rows));
    for (std::string& cell : own) cell = plain_code(cell);
    cells += std::ssize(own);
    if (cells > kMaxSheetCells) break;
  }
  return matrix;
}

/// The rows of a matrix: its lists, or else what semicolons and line breaks set apart.
Pieces rows_of_list(std::string_view list) {
  Pieces rows = sublists(list);
  for (std::string_view& row : rows) row = is_elision(row) ? row : inside(row);
  return rows.empty() ? pieces_outside(inside(list), ";\n") : rows;
}

bool is_one_row(const ListInCode& found) {
  return !found.list.empty() && sublists(found.list).empty() &&
         rows_of_list(found.list).size() == 1;
}

/// What multiplies a matrix from the left: the code before it, without `A =` and `np.array(`.
std::string_view factor_before(std::string_view code) {
  code = trimmed(code.substr(code.find_last_of("=:>,;") + 1));
  const auto in_call = [](char letter) {
    return is_latin(letter) || is_numeral(letter) || letter == '.' || letter == '_';
  };
  for (bool call = true; call && !code.empty();) {
    if (code.ends_with('(')) code.remove_suffix(1);
    std::size_t start = code.size();
    while (start > 0 && in_call(code[start - 1])) --start;
    if (start < code.size() && is_latin(code[start])) code = code.substr(0, start);
    call = code.ends_with('(');
  }
  return trimmed(code);
}

/// The code after a matrix, without the end of `np.array(…, dtype=float)` or of the statement.
std::string_view factor_after(std::string_view code) {
  code = trimmed(code.substr(0, std::min(code.find(';'), code.find("//"))));
  if (code.starts_with(',')) code = code.contains(')') ? code.substr(code.find(')')) : "";
  while (code.starts_with(')')) code.remove_prefix(1);
  return trimmed(code.substr(0, code.find(',')));
}

/// Adds a list of two or three levels. The third is a pair in each cell, or else two matrices.
void add_list(Sheet& sheet, const ListInCode& found, bool pairs) {
  Pieces matrices = sublists(found.list);
  const auto is_deep = [](std::string_view list) {
    return is_list(list) && !sublists(list).empty();
  };
  const bool deep = !matrices.empty() && is_deep(matrices[0]) && is_list(sublists(matrices[0])[0]);
  const bool of_twos = deep && cells_of_rows({rows_of_list(matrices[0])[0]})[0].size() == 2;
  const bool cube = of_twos && matrices.size() == 2;
  if (!deep || (of_twos && matrices.size() > 1 && (pairs || !cube))) matrices = {found.list};
  for (const std::string_view matrix : matrices) {
    auto rows = cells_of_rows(rows_of_list(matrix));
    scale_matrix(rows, factor_before(found.before), factor_after(found.after));
    sheet.add_matrix(rows);
  }
  sheet.cube = cube;
}

/// A line such as `B = A'` makes a matrix that is not written out.
void refuse_transposes(std::string_view code) {
  for (const std::string_view statement : pieces_outside(code, ";\n")) {
    if (!statement.contains('=') || has_any(statement, "[{")) continue;
    if (statement.ends_with(".T") || statement.contains("ranspose") ||
        std::ranges::count(statement, '\'') == 1)
      throw Refusal("table", in_quotes(statement) +
                                 " is not worked out: write that matrix in full, or read the first "
                                 "alone as one population");
  }
}

/// Python's ((1, 2), (3, 4)).
bool is_tuple_of_tuples(std::string_view code) {
  return is_tuple(code) && std::ranges::all_of(pieces_outside(inside(code), ","), is_tuple);
}

}  // namespace

bool is_bracketed(std::string_view signs) {
  if (is_tuple_of_tuples(trimmed(signs))) return true;
  if (!has_any(signs, "[{")) return false;
  const std::string code = without_comments(signs);
  const auto lists = lists_in(code);
  if (lists.empty() || is_r_index(lists[0].list.substr(0, 8))) return false;
  if (lists[0].list.empty())
    return trimmed(lists[0].before).empty() || lists[0].before.contains('=');
  if (!is_one_row(lists[0])) return true;
  // Flat lists are rows if they are all that there is, and pairs if they stand in a table.
  const auto lines = pieces_outside(code, "\n");
  const bool alone = lines.size() == lists.size() || (lines.size() == 1 && !code.contains('\t'));
  return alone && std::ranges::all_of(lists, [](const ListInCode& found) {
           return factor_before(found.before).empty() && !has_any(found.before, "\t|") &&
                  factor_after(found.after).empty();
         });
}

Sheet split_brackets(std::string_view text, bool pairs) {
  Sheet sheet{.bare = !has_any(text, "\"") && !text.contains("['")};
  const std::string code = without_comments(text);
  const auto lists = is_tuple_of_tuples(trimmed(code))
                         ? std::vector<ListInCode>{{.list = trimmed(code)}}
                         : lists_in(code);
  if (lists.empty() || lists.back().list.empty())
    throw Refusal("table", "a bracket is never closed");
  refuse_transposes(code);
  if (std::ranges::all_of(lists, is_one_row)) {
    Pieces rows;
    for (const ListInCode& found : lists) rows.push_back(inside(found.list));
    sheet.add_matrix(cells_of_rows(rows));
  } else {
    for (const ListInCode& found : lists) add_list(sheet, found, pairs);
  }
  return sheet;
}

void scale_matrix(std::vector<CellTexts>& rows, std::string_view before, std::string_view after) {
  if (before.empty() && after.empty()) return;
  const std::string left =
      plain_code(before) + (before.empty() || before == "-" || before.ends_with('*') ? "" : "*");
  const std::string right = plain_code(after);
  const bool scales =
      after.empty() || (has_any(after.substr(0, 1), "/*") && !after.starts_with("**"));
  const bool sum = split_outside(std::string_view(left + "1" + right).substr(1), "+-").size() > 1;
  if (!scales || sum || left.size() + right.size() > 60 ||
      SheetCell(left + "x" + right).is_word()) {
    throw Refusal("table",
                  fmt::format("{} beside the matrix cannot be worked out; only a factor can",
                              in_quotes(scales && !before.empty() ? before : after)));
  }
  for (CellTexts& row : rows) {
    for (std::string& cell : row) {
      if (cell.empty() || cell == "0" || is_elision(cell)) continue;
      const bool plain =
          cell.find_first_not_of("0123456789.") == kNowhere || leading_name(cell) == cell;
      if (cell == "1" && left.ends_with('*')) cell = left.substr(0, left.size() - 1) + right;
      else cell = left + (plain ? cell : "(" + cell + ")") + right;
    }
  }
}

}  // namespace saddle
