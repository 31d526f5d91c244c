#include "engine/formats/sheet.h"

#include <fmt/format.h>

#include "engine/base/refusal.h"
#include "engine/formats/notations.h"

namespace saddle {
namespace {

/// With one kind of line break and of space, and without the fence of a chat or a notebook.
std::string plain_text(std::string_view written) {
  std::string text(written);
  replace_each(text, "\ufeff", "");
  replace_each(text, "\u200b", "");
  replace_each(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  for (const char* space : {"\u00a0", "\u2009"}) replace_each(text, space, " ");
  const std::string_view core = trimmed(text);
  const std::size_t first = core.find('\n');
  if (!core.starts_with("```") || !core.ends_with("```") || first == kNowhere) return text;
  return std::string(core.substr(first + 1, core.size() - first - 4));
}

/// The text with a 0 for each quotation, since a label may hold the signs of any notation.
std::string without_quotations(std::string_view text) {
  std::string bare;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text[at] == '"' ? text.find('"', at + 1) : kNowhere;
    bare += end == kNowhere ? text[at] : '0';
    if (end != kNowhere) at = end;
  }
  return bare;
}

/// R and pandas write a heading with no cell above the rows' labels.
void add_corners(Sheet& sheet) {
  for (std::size_t i = 0; i + 1 < sheet.lines.size(); ++i) {
    SheetLine& line = sheet.lines[i];
    const SheetLine& next = sheet.lines[i + 1];
    const auto is_labelled = [&](std::size_t k) {
      return k < sheet.lines.size() && sheet.lines[k].start() == 0 &&
             !sheet.lines[k][0].is_number();
    };
    const bool numbered = line[0].is_number() && is_labelled(i + 1) && is_labelled(i + 2);
    const bool heading = numbered || (!line.has_number() && !line[0].empty() &&
                                      (line.width() > 1 || is_r_index(line[0].text)));
    if (!heading || line.width() + 1 != next.width() || next.cells.back().is_word()) continue;
    line.cells.emplace(line.cells.begin());
    line.shifted = true;
  }
}

}  // namespace

const SheetCell& SheetLine::operator[](Index column) const {
  static const SheetCell none;
  return column < width() ? cells[column] : none;
}

Index SheetLine::filled() const {
  return width() - std::ranges::count_if(cells, &SheetCell::empty);
}

Index SheetLine::start() const {
  return std::ranges::find_if_not(cells, &SheetCell::empty) - cells.begin();
}

bool SheetLine::has_number() const { return std::ranges::any_of(cells, &SheetCell::is_number); }

std::string SheetLine::words() const {
  std::string text;
  for (const SheetCell& cell : cells) {
    if (!cell.empty()) text += (text.empty() ? "" : " ") + cell.text;
  }
  return text;
}

void Sheet::add(Index number, const CellTexts& texts) {
  Index count = std::ssize(texts);
  while (count > 0 && trimmed(texts[count - 1]).empty()) --count;
  if (count == 0) return;
  width = std::max(width, count);
  const Index rows = std::ssize(lines) + 1;
  if (rows > kMaxSheetRows || width > kMaxSheetColumns || rows * width > kMaxSheetCells) {
    throw Refusal(fmt::format("row {}", number),
                  fmt::format("a table has at most {} rows, {} columns and {} cells", kMaxSheetRows,
                              kMaxSheetColumns, kMaxSheetCells));
  }
  SheetLine& line = lines.emplace_back(number);
  line.cells.reserve(count);
  for (Index column = 0; column < count; ++column) {
    if (is_elision(line.cells.emplace_back(texts[column]).text)) {
      throw Refusal(cell_place(line, column),
                    "the dots stand for entries that were left out; write all of them, in NumPy "
                    "after np.set_printoptions(threshold=sys.maxsize)");
    }
  }
}

void Sheet::add_matrix(const std::vector<CellTexts>& rows) {
  named_matrices = !lines.empty();
  Index number = lines.empty() ? 0 : lines.back().number + 1;
  for (const CellTexts& row : rows) add(++number, row);
}

Sheet split_sheet(std::string_view written, const Reading& chosen) {
  if (written.size() > 64 << 20) throw Refusal("", "a matrix takes at most 64 MiB of text");
  const std::string text = plain_text(written);
  const std::string signs = without_quotations(text);
  std::optional<Sheet> sheet;
  if (!chosen.separator) {
    if (is_tex(signs)) sheet = split_tex(text);
    else if (is_r_call(signs)) sheet = split_r_call(text);
    else if (is_bracketed(signs))
      sheet = split_brackets(text, chosen.layout == PayoffLayout::pairs);
  }
  if (!sheet) sheet = split_plain(text, signs, chosen.separator);
  if (!sheet->bare) add_corners(*sheet);
  return std::move(*sheet);
}

std::string cell_place(const SheetLine& line, Index column) {
  return fmt::format("row {}, column {}", line.number, column + 1);
}

}  // namespace saddle
