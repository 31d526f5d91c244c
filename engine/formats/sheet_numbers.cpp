#include "engine/formats/sheet_numbers.h"

#include <boost/algorithm/string.hpp>

#include "engine/formula/cells.h"

namespace saddle {
namespace {

/// With plain signs, and without currency signs or the marks that group digits in some countries.
std::string plain_cell(std::string cell) {
  for (const char* minus : {"−", "–"}) boost::replace_all(cell, minus, "-");
  for (const char* mark : {"$", "€", "£", "¥", "\u00a0", "\u202f", "'", "’"})
    boost::erase_all(cell, mark);
  return boost::trim_copy(cell);
}

bool is_bracketed(const std::string& cell) {
  return cell.size() > 2 && (cell[0] == '(' || cell[0] == '[') &&
         (cell.back() == ')' || cell.back() == ']');
}

/// Whether each mark stands where it could be grouping thousands, as in 12,345.
bool groups_thousands(const std::string& text, char mark) {
  const std::size_t first = text.find_first_of("0123456789");
  std::size_t at = text.find(mark);
  if (at == std::string::npos || first > at || at - first > 3 || text[first] == '0') return false;
  for (; at < text.size() && text[at] == mark; at += 4) {
    if (std::min(text.find_first_not_of("0123456789", at + 1), text.size()) != at + 4) return false;
  }
  return text.find(mark, at) == std::string::npos;
}

/// Whether the last comma or point of a number can only be its decimal mark.
bool shows_decimal_mark(const std::string& text, char mark) {
  const std::size_t last = text.find_last_of(",.");
  const bool both = text.contains(',') && text.contains('.');
  return last != std::string::npos &&
         (text[last] == mark ? both || !groups_thousands(text, mark)
                             : !both && std::ranges::count(text, text[last]) > 1);
}

}  // namespace

bool SheetNumbers::looks_numeric(const std::string& cell) {
  const std::string text = plain_cell(cell);
  return text.find_first_of("0123456789") != std::string::npos &&
         text.find_first_not_of("0123456789+-.,;/eE%()[] ") == std::string::npos &&
         text[0] != 'e' && text[0] != 'E';
}

SheetNumbers::SheetNumbers(const std::vector<std::string>& cells, bool pairs_possible) {
  bool all_split = pairs_possible;
  bool padded = false;
  for (const std::string& cell : cells) {
    const std::string text = plain_cell(cell);
    const std::size_t comma = text.find(',');
    all_split = all_split && std::ranges::count(text, ',') == 1 && !is_bracketed(text);
    if (is_bracketed(text) && text.find_first_of(",;") != std::string::npos) continue;
    if (comma != std::string::npos) {
      const std::string after = text.substr(comma + 1);
      bare_pairs_ = bare_pairs_ || after.find_first_of(" -") == 0 || text.contains('/');
      // A leading zero after the comma, as in 1,05, marks a decimal: no pair's second payoff has
      // one.
      padded = padded || (after.size() > 1 && after[0] == '0' && after[1] != '.');
    }
    decimal_comma_ = decimal_comma_ || shows_decimal_mark(text, ',');
    decimal_point_ = decimal_point_ || shows_decimal_mark(text, '.');
  }
  bare_pairs_ = all_split && (bare_pairs_ || (decimal_point_ && decimal_comma_));
  maybe_pairs_ = all_split && !bare_pairs_ && !padded && !decimal_point_;
}

std::vector<Json> SheetNumbers::read(const std::string& cell) const {
  const std::string text = plain_cell(cell);
  if (text.empty()) throw Refusal("", "the cell is empty");
  if (!looks_numeric(text)) throw Refusal("", in_quotes(cell) + " is not a number");
  if (maybe_pairs_)
    throw Refusal("", in_quotes(cell) +
                          " may be a pair of payoffs or one number: write pairs in brackets, as "
                          "(3, 0), and decimals with a point");
  const bool bracketed = is_bracketed(text);
  if (!bracketed && !bare_pairs_) return {number(text)};

  const std::string inner = bracketed ? text.substr(1, text.size() - 2) : text;
  std::size_t middle = inner.contains(';') ? inner.find(';') : inner.find(", ");
  if (middle == std::string::npos && std::ranges::count(inner, ',') == 1) middle = inner.find(',');
  // Accountants put a negative number in brackets.
  if (middle == std::string::npos && text[0] == '(') return {number("-" + inner)};
  if (middle == std::string::npos) throw Refusal("", in_quotes(cell) + " is not a pair of numbers");
  std::vector<Json> pair;
  for (std::string part : {inner.substr(0, middle), inner.substr(middle + 1)}) {
    boost::trim(part);
    pair.push_back(SheetNumbers({part}, false).number(part));
  }
  return pair;
}

Json SheetNumbers::number(std::string text) const {
  const std::string typed = text;
  if (groups_thousands(text, ' ')) std::erase(text, ' ');
  const bool comma_decides = shows_decimal_mark(text, ',') ||
                             (decimal_comma_ && !decimal_point_ && !shows_decimal_mark(text, '.'));
  if (text.contains(',') && !comma_decides && !shows_decimal_mark(text, '.') &&
      decimal_point_ == decimal_comma_) {
    throw Refusal("", in_quotes(typed) +
                          " may have a decimal comma or a thousands comma: write it with a point, "
                          "or without the comma");
  }
  const char grouping = comma_decides ? '.' : ',';
  if (text.contains(grouping) && !groups_thousands(text, grouping))
    throw Refusal("", in_quotes(typed) + " is not a number");
  std::erase(text, grouping);
  std::ranges::replace(text, ',', '.');

  const bool percent = text.ends_with('%');
  if (percent) text = boost::trim_copy(text.substr(0, text.size() - 1));
  const std::size_t slash = std::min(text.find('/'), text.size());
  const bool valid = is_decimal(text.substr(0, slash)) &&
                     (slash == text.size() || (!percent && is_decimal(text.substr(slash + 1))));
  if (!valid) throw Refusal("", in_quotes(typed) + " is not a number");
  const Json value = cell_value(
      percent ? text + (text.find_first_of("eE") == std::string::npos ? "e-2" : "/100") : text);
  read_constant(Node(value, ""));
  return value;
}

}  // namespace saddle
