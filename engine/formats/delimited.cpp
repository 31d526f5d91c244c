#include <fmt/format.h>

#include <algorithm>

#include "engine/base/refusal.h"
#include "engine/formats/notations.h"

namespace saddle {
namespace {

/// In the order of Separator.
constexpr std::string_view kSeparatorSigns = "\t,;| ";

/// Whether a would-be cell is really several, with spaces between them.
bool holds_several(std::string_view piece) {
  const auto parts = pieces_outside(piece, " ");
  if (parts.size() < 2) return false;
  const SheetCell last(parts.back());
  const SheetCell before(parts.end()[-2]);
  if (last.is_complex()) return false;
  return (before.is_number() && last.is_number()) ||
         (piece.contains("  ") && before.is_symbolic() && last.is_symbolic());
}

/// Commas come last, since they also mark decimals and pairs. Titles and notes are outvoted.
Separator likely_separator(std::string_view signs) {
  auto lines = lines_of(signs.substr(0, 1 << 18));
  const bool numeric = has_numeral(signs);
  std::erase_if(lines, [&](std::string_view line) {
    return trimmed(line).empty() || (numeric && !has_numeral(line) && !has_any(line, "\t,;|"));
  });
  if (lines.size() > 200) lines.resize(200);
  const auto in_most_lines = [&](const auto& test) {
    return 2 * std::ranges::count_if(lines, test) > std::ssize(lines);
  };
  const auto parted_by = [&](std::string_view sign) {
    return in_most_lines(
        [&](std::string_view line) { return split_outside(line, sign).size() > 1; });
  };
  const auto spaced_within = [&](std::string_view sign) {
    return in_most_lines([&](std::string_view line) {
      return std::ranges::any_of(split_outside(line, sign), holds_several);
    });
  };
  if (in_most_lines([](std::string_view line) {
        return line.find('\t', std::min(line.find_first_not_of(" \t"), line.size())) != kNowhere ||
               (line.starts_with('\t') && !has_numeral(line));
      }))
    return Separator::tab;
  if (parted_by(";")) return Separator::semicolon;
  if (parted_by("|")) {
    const bool framed = in_most_lines([](auto line) { return trimmed(line).starts_with('|'); });
    return !framed && spaced_within("|") ? Separator::space : Separator::bar;
  }
  return parted_by(",") && !spaced_within(",") ? Separator::comma : Separator::space;
}

/// Takes a cell in quotes from the front of the text. A doubled quote stands for one.
std::string take_quoted(std::string_view& text, Index row) {
  std::string cell;
  for (;; cell += '"') {
    const std::size_t end = text.find('"', 1);
    if (end == kNowhere) throw Refusal(fmt::format("row {}", row), "a quote is never closed");
    cell += text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    if (!text.starts_with('"')) return cell;
  }
}

/// Where a cell without quotes ends. A pair such as (3, 0) is not split at its own comma.
std::size_t cell_end(std::string_view text, char separator) {
  constexpr std::size_t longest_pair = 400;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != separator && text[at] != '\n'; ++at) {
    if (nesting(text[at]) <= 0 || separator == '\t') continue;
    const std::string_view ahead = text.substr(at, longest_pair);
    const std::size_t close = closing_bracket(ahead.substr(0, ahead.find('\n')), 0);
    if (close != kNowhere) at += close;
  }
  return at;
}

/// Takes a record of RFC 4180 from the front of the text.
CellTexts take_record(std::string_view& text, char separator, Index row) {
  CellTexts cells;
  for (bool more = true; more;) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    std::string cell = text.starts_with('"') ? take_quoted(text, row) : "";
    const std::size_t end = cell_end(text, separator);
    cell += text.substr(0, end);
    // Past the limit, one filled cell is enough to have the sheet refused.
    if (std::ssize(cells) < kMaxSheetColumns ||
        (std::ssize(cells) == kMaxSheetColumns && !cell.empty()))
      cells.push_back(std::move(cell));
    more = end < text.size() && text[end] == separator;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cells;
}

Sheet split_records(std::string_view text, char separator) {
  Sheet sheet;
  for (Index row = 1; !text.empty(); ++row) sheet.add(row, take_record(text, separator, row));
  return sheet;
}

/// Without the marks of bold, italic, code and mathematics.
std::string plain_markdown(std::string_view cell) {
  std::string text(cell);
  for (const char* tag : {"<u>", "</u>", "<b>", "</b>", "`", "__"}) replace_each(text, tag, "");
  const auto strong = text.find("**");
  if (strong != text.rfind("**") && (strong == 0 || !std::isalnum(text[strong - 1] & 127)))
    replace_each(text, "**", "");
  const auto upright = [](std::string_view part) {
    const bool italic =
        part.size() > 2 && has_any(part.substr(0, 1), "*_") && part.back() == part[0];
    return italic ? inside(part) : part;
  };
  const auto halves = has_any(text, "*_") ? halves_of(text) : std::nullopt;
  if (halves && (upright((*halves)[0]) != (*halves)[0] || upright((*halves)[1]) != (*halves)[1]))
    text = fmt::format("({}, {})", upright((*halves)[0]), upright((*halves)[1]));
  else text = std::string(upright(text));
  return std::ranges::count(text, '$') > 1 ? plain_tex(text) : text;
}

Sheet split_markdown(std::string_view text) {
  Sheet sheet;
  Index row = 0;
  Index rules = 0;
  for (std::string_view line : lines_of(text)) {
    line = trimmed(line);
    // A rule is not counted, so that no gap seems to lie between the rows.
    if (line.find_first_not_of("|+-=: ") == kNowhere && has_any(line, "-=")) {
      if (++rules == 1 && !sheet.lines.empty() && sheet.lines.back().number == row)
        sheet.lines.back().ruled = true;
      continue;
    }
    if (line.starts_with('|')) line.remove_prefix(1);
    CellTexts cells = take_record(line, '|', ++row);
    for (std::string& cell : cells) cell = plain_markdown(trimmed(cell));
    sheet.add(row, cells);
  }
  return sheet;
}

/// Whether semicolons end rows, as in MATLAB's `1 0; 0 1`, rather than set cells apart.
bool semicolons_end_rows(std::string_view signs) {
  signs = trimmed(signs);
  if (!signs.contains(';') || signs.contains('\t')) return false;
  return std::ranges::all_of(lines_of(signs), [&](std::string_view line) {
    const auto rows = pieces_outside(line, ";");
    if (signs.contains('\n')) return rows.size() <= 1 && !trimmed(line).starts_with(';');
    return std::ranges::all_of(rows, [](auto row) { return pieces_outside(row, ", ").size() > 1; });
  });
}

}  // namespace

Sheet split_plain(std::string_view text, std::string_view signs, std::optional<Separator> chosen) {
  // Excel may name the separator on a first line of its own.
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    const std::size_t named = kSeparatorSigns.find(text[4]);
    if (!chosen && named == kNowhere) return split_records(text.substr(5), text[4]);
    chosen = chosen.value_or(static_cast<Separator>(named));
    text.remove_prefix(5);
  }
  std::string rows;
  if (!chosen && semicolons_end_rows(signs)) {
    for (const auto row : pieces_outside(text, ";\n")) rows.append(row) += '\n';
    signs = text = rows;
  }
  const Separator separator = chosen ? *chosen : likely_separator(signs);
  Sheet sheet = separator == Separator::space ? split_spaced(text)
                : separator == Separator::bar
                    ? split_markdown(text)
                    : split_records(text, kSeparatorSigns[std::to_underlying(separator)]);
  if (rows.empty()) sheet.separator = separator;
  return sheet;
}

}  // namespace saddle
