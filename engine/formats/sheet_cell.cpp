#include "engine/formats/sheet_cell.h"

#include "engine/formats/scanning.h"
#include "engine/formats/shown_number.h"
#include "engine/formula/cells.h"

namespace saddle {
namespace {

bool looks_complex(std::string_view text) {
  if (text.ends_with(')')) text.remove_suffix(1);
  if (text.ends_with("im")) text.remove_suffix(1);
  return (text.ends_with('i') || text.ends_with('j')) &&
         looks_numeric(text.substr(0, text.size() - 1));
}

/// Labels such as Tit-for-tat and "Price (EUR)" can be parsed too, so long names count only among
/// signs that labels lack.
CellKind kind_of_formula(std::string_view text) {
  if (!has_any(text, "+-*/^(") || is_missing_value(text)) return CellKind::word;
  try {
    const Formula formula(text, Vocabulary::strict());
    bool constant = true;
    bool brief = true;
    for (const Term& term : formula.terms()) {
      if (term.op != Op::name) continue;
      constant = false;
      brief = brief && is_short_name(term.word);
    }
    if (constant) return CellKind::number;
    return brief || has_any(text, "*^") || !is_latin(text[0]) ? CellKind::formula : CellKind::word;
  } catch (const Refusal&) {
    return CellKind::word;
  }
}

/// Without the stars by which books mark best replies, as in (3*, 2).
std::string without_stars(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool mark = text[at] == '*' && at > 0 && is_numeral(text[at - 1]) &&
                      (at + 1 == text.size() || has_any(text.substr(at + 1, 1), ",;)"));
    if (!mark) plain += text[at];
  }
  return plain;
}

CellKind kind_of_single(std::string_view text) {
  if (text.empty()) return CellKind::empty;
  if (text[0] == '\'' || is_r_index(text)) return CellKind::word;
  if (looks_numeric(text) || looks_complex(text)) return CellKind::number;
  if (is_short_name(text)) return CellKind::name;
  return kind_of_formula(plain_cell(std::string(text)));
}

CellKind kind_of_cell(std::string_view text) {
  const CellKind whole = kind_of_single(text);
  const auto halves = whole == CellKind::word ? halves_of(text) : std::nullopt;
  if (!halves) return whole;
  const auto [low, high] =
      std::minmax({kind_of_single((*halves)[0]), kind_of_single((*halves)[1])});
  if (low == CellKind::empty || high == CellKind::word) return CellKind::word;
  return high == CellKind::number ? high : CellKind::formula;
}

}  // namespace

SheetCell::SheetCell(std::string_view written) : text(trimmed(written)), kind(kind_of_cell(text)) {}

bool SheetCell::is_complex() const {
  return text == "-i" || text == "-I" || (is_number() && looks_complex(text));
}

std::optional<double> SheetCell::decimal() const {
  const std::string plain = plain_cell(text);
  if (const auto value = decimal_value(plain)) return value;
  const auto shown = is_number() ? shown_number(plain, std::nullopt) : std::nullopt;
  return shown && shown->is_number() ? std::optional(shown->get<double>()) : std::nullopt;
}

std::string SheetCell::label() const {
  return is_r_index(text) ? "" : shortened(text.substr(text.starts_with('\'') ? 1 : 0), kMaxLabel);
}

std::string plain_cell(std::string cell) {
  if (std::ranges::all_of(cell, [](unsigned char byte) { return byte > '*' && byte < 128; }))
    return cell;
  const bool money = has_any(cell, "$") || cell.contains("€") || cell.contains("£");
  for (const char* minus : {"−", "–"}) replace_each(cell, minus, "-");
  for (const char* mark : {"$", "€", "£", "¥", "\u202f", "'", "’"}) replace_each(cell, mark, "");
  cell = without_stars(trimmed(cell));
  // An accountant writes 0 as a dash.
  return money && cell == "-" ? "0" : cell;
}

bool looks_numeric(std::string_view text) {
  const std::string plain = plain_cell(std::string(text));
  const auto fits = [](char letter) {
    return is_numeral(letter) || std::string_view(".-+,;/eE%()[] ").contains(letter);
  };
  return has_numeral(plain) && !is_r_index(plain) && std::ranges::all_of(plain, fits) &&
         !is_latin(plain[0]);
}

std::optional<std::array<std::string_view, 2>> halves_of(std::string_view text) {
  if (is_enclosed(text, "([{")) text = inside(text);
  auto parts = split_outside(text, ";");
  if (parts.size() == 1) parts = split_outside(text, ",");
  if (parts.size() == 2) return {{parts[0], parts[1]}};
  // Between decimal commas, as in (1,5, 2), it is the one with a space.
  const std::size_t middle = text.find(", ");
  if (parts.size() == 1 || middle == kNowhere || middle != text.rfind(", ")) return std::nullopt;
  return {{trimmed(text.substr(0, middle)), trimmed(text.substr(middle + 1))}};
}

bool is_short_name(std::string_view text) {
  if (text.empty() || leading_name(text) != text) return false;
  const std::string_view index = text.substr(first_characters(text, 1).size());
  return index.starts_with('_') || std::ranges::all_of(index, is_numeral);
}

bool is_missing_value(std::string_view text) {
  return is_among(text, "na n/a nan null none nothing missing inf infinity true false");
}

bool is_elision(std::string_view text) {
  return !text.empty() && !is_numeral(text.back()) && is_among(text, ".. ... … ⋯ ⋮ ⋱");
}

bool is_r_index(std::string_view text) {
  return text.starts_with('[') && text.ends_with(']') &&
         (text.starts_with("[,") || text.ends_with(",]")) &&
         text.find_first_not_of("[,]0123456789") == kNowhere;
}

}  // namespace saddle
