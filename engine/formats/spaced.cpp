// Tables whose cells have spaces between them: typed ones, and what R, MATLAB and Julia print.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/refusal.h"
#include "engine/formats/notations.h"

namespace saddle {
namespace {

bool is_operator(std::string_view token) { return is_among(token, "+ - − * / ^ ="); }

bool is_plain_word(std::string_view cell) { return SheetCell(cell).is_word(); }

bool is_imaginary_part(std::string_view cell) {
  return (cell.starts_with('+') || cell.starts_with('-')) &&
         (cell.ends_with('i') || cell.ends_with('j')) &&
         (cell.size() == 2 || SheetCell(cell.substr(1, cell.size() - 2)).decimal());
}

/// Refuses the lines by which a program says that it has scaled or wrapped its matrix.
void check_printing(std::string_view line, Index row) {
  const auto refuse = [&](const char* cause) { throw Refusal(fmt::format("row {}", row), cause); };
  if (line.ends_with(" *") && looks_numeric(line.substr(0, line.size() - 2)))
    refuse("MATLAB has scaled and rounded the entries; print mat2str(A) instead");
  if (line.starts_with("Columns ") && line.contains(" through "))
    refuse("MATLAB has wrapped the columns; print mat2str(A) instead");
  if (line.starts_with("[,") && !line.starts_with("[,1]"))
    refuse("R has wrapped the columns; print again after options(width = 10000)");
}

/// Julia's "2×2 Matrix{Int64}:", MATLAB's "A =" and pandas's "[2 rows x 2 columns]".
bool is_printers_remark(std::string_view line) {
  return (line.contains("×") && line.ends_with("}:")) || line.ends_with('=') ||
         line.ends_with(" columns]");
}

/// Whether the middle gap is far wider than the others, as it is between two matrices.
bool has_wide_middle(std::string_view line) {
  const auto tokens = pieces_outside(line, " ");
  if (tokens.size() < 4 || tokens.size() % 2 != 0) return false;
  const auto gap = [&](std::size_t k) {
    return tokens[k].data() - tokens[k - 1].data() - std::ssize(tokens[k - 1]);
  };
  for (std::size_t k = 1; k < tokens.size(); ++k) {
    if (2 * k != tokens.size() && gap(k) + 2 > gap(tokens.size() / 2)) return false;
  }
  return true;
}

/// The words before a row's numbers are one label, such as "Tit for tat".
void join_label(CellTexts& cells) {
  const auto numbers = std::ranges::find_if(cells, looks_numeric);
  if (numbers == cells.end() || numbers - cells.begin() < 2 ||
      !std::all_of(cells.begin(), numbers, is_plain_word))
    return;
  for (auto word = cells.begin() + 1; word != numbers; ++word) cells[0] += " " + *word;
  cells.erase(cells.begin() + 1, numbers);
}

/// Whether a line with numbers in it is a title or a note, as "Player 1" and "Source: page 3" are,
/// in a table that has no labels.
bool is_numbered_caption(const CellTexts& cells) {
  return is_plain_word(cells[0]) &&
         (has_any(cells[0], " :") ||
          is_among(cells[0], "player table game matrix week exercise example page") ||
          (cells.size() > 2 && std::ranges::count_if(cells, is_plain_word) > 1));
}

/// The cells between runs of two spaces or more.
CellTexts cells_between_gaps(std::string_view line) {
  std::string marked(line);
  replace_each(marked, "  ", "\t");
  const auto pieces = pieces_outside(marked, "\t");
  return {pieces.begin(), pieces.end()};
}

struct SpacedLine {
  Index number;
  std::string_view text;
  CellTexts cells;

  bool numeric() const { return std::ranges::any_of(cells, looks_numeric); }
  Index count() const { return std::ssize(cells); }
  std::size_t indent() const { return text.find_first_not_of(" \t"); }
};

/// Splits a line anew if it is unlike the table's `usual` one: a heading, a title or a note.
void fit_line(SpacedLine& line, const SpacedLine& usual) {
  const Index labels = looks_numeric(usual.cells[0]) ? 0 : 1;
  const auto fits = [&](Index count) {
    return count == usual.count() || count + 1 == usual.count();
  };
  const CellTexts whole{std::string(trimmed(line.text))};
  if (line.numeric()) {
    const bool heading = trimmed(line.text).contains("  ") && line.count() == usual.count();
    const bool unlike = labels == 0 || (line.count() != usual.count() && has_any(line.text, ":"));
    if (unlike && !heading && is_numbered_caption(line.cells)) line.cells = whole;
  }
  if (line.count() == usual.count() || line.cells[0].empty()) return;
  const CellTexts wide = cells_between_gaps(line.text);
  if (wide.size() > 1 && fits(std::ssize(wide)) && std::ranges::none_of(wide, looks_numeric)) {
    line.cells = wide;
  } else if (line.numeric()) {
    return;
  } else if (line.count() > 1 && (labels > 0 || line.indent() > 0) &&
             2 * line.count() + labels == usual.count()) {
    // Each label stands over two columns.
    CellTexts spread(labels);
    for (const std::string& label : line.cells) spread.insert(spread.end(), {label, ""});
    line.cells = spread;
  } else if (!fits(line.count()) && std::ranges::any_of(line.cells, is_plain_word)) {
    line.cells = whole;
  }
}

/// A line with the most common number of cells; the last such, since titles come first.
SpacedLine usual_line(const std::vector<SpacedLine>& lines) {
  const bool numeric = std::ranges::any_of(lines, &SpacedLine::numeric);
  std::vector<Index> votes(kMaxSheetColumns + 1);
  const SpacedLine* usual = &lines[0];
  Index most = 0;
  for (const SpacedLine& line : lines) {
    if (numeric && !line.numeric()) continue;
    Index& own = votes[std::min(line.count(), kMaxSheetColumns)];
    own += std::ranges::count_if(line.cells, looks_numeric) + 1;
    if (own >= most) std::tie(most, usual) = std::pair(own, &line);
  }
  return *usual;
}

std::vector<SpacedLine> spaced_lines(std::string_view text) {
  std::vector<SpacedLine> lines;
  for (Index row = 0; const std::string_view line : lines_of(text)) {
    check_printing(trimmed(line), ++row);
    if (trimmed(line).empty() || is_printers_remark(trimmed(line))) continue;
    if (line.find_first_not_of("-=+| ") == kNowhere) --row;  // a rule
    else lines.push_back({row, line, cells_between_spaces(line)});
    if (std::ssize(lines) > kMaxSheetRows) break;
  }
  for (SpacedLine& line : lines) {
    join_imaginary_parts(line.cells, std::ssize(lines));
    join_label(line.cells);
  }
  return lines;
}

}  // namespace

CellTexts cells_between_spaces(std::string_view row) {
  CellTexts cells;
  bool open = false;
  for (const std::string_view token : pieces_outside(row, " \t\n")) {
    const bool quoted = token.size() > 1 && token.starts_with('"') && token.ends_with('"');
    const bool sign = token.size() <= 3 && is_operator(token);
    if (!cells.empty() && (open || sign || token == "," || token == "%"))
      cells.back().append(" ").append(token);
    else cells.emplace_back(quoted ? inside(token) : token == "|" ? "" : token);
    open = sign || token.ends_with(',');
    if (std::ssize(cells) > 2 * kMaxSheetColumns) break;
  }
  return cells;
}

void join_imaginary_parts(CellTexts& cells, Index rows) {
  if (std::ssize(cells) == rows || std::ranges::none_of(cells, is_imaginary_part)) return;
  CellTexts joined;
  bool printed = true;
  for (const std::string& cell : cells) {
    if (!joined.empty() && is_imaginary_part(cell) && SheetCell(joined.back()).decimal()) {
      joined.back() += cell;
      printed = printed && cell.contains('.') && cell.ends_with('j');
    } else {
      joined.push_back(cell);
    }
  }
  if (printed || std::ssize(joined) == rows) cells = std::move(joined);
}

Sheet split_spaced(std::string_view text) {
  Sheet sheet;
  std::vector<SpacedLine> lines = spaced_lines(text);
  if (lines.empty()) return sheet;
  const SpacedLine usual = usual_line(lines);
  const bool two_matrices = lines.size() > 1 && std::ranges::all_of(lines, [&](const auto& line) {
                              return line.count() == usual.count() && has_wide_middle(line.text);
                            });
  for (SpacedLine& line : lines) {
    fit_line(line, usual);
    // pandas heads its columns with numbers, and only the indent tells that they are labels.
    const bool shifted =
        sheet.lines.empty() && line.count() + 1 == usual.count() && line.indent() > usual.indent();
    if (shifted) line.cells.emplace(line.cells.begin());
    if (two_matrices) line.cells.emplace(line.cells.begin() + line.count() / 2);
    sheet.add(line.number, line.cells);
    if (sheet.lines.empty() || sheet.lines.back().number != line.number) continue;
    sheet.lines.back().shifted = shifted;
    sheet.lines.back().running =
        line.indent() == 0 && !trimmed(line.text).contains("  ") && !has_any(line.text, "\"\t");
  }
  return sheet;
}

}  // namespace saddle
