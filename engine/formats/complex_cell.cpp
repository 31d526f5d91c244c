#include "engine/formats/complex_cell.h"

#include "engine/formats/scanning.h"
#include "engine/formats/sheet_cell.h"
#include "engine/formats/shown_number.h"
#include "engine/formula/cells.h"

namespace saddle {
namespace {

/// The two parts as text, each a sum that may be empty.
struct ComplexText {
  std::string re;
  std::string im;
};

/// The length of the number, name or sign at the front. The sign of an exponent is in its number.
std::size_t token_length(std::string_view text) {
  if (!is_numeral(text[0]) && text[0] != '.')
    return std::max<std::size_t>(leading_name(text).size(), 1);
  std::size_t end = 0;
  const auto at = [&](std::size_t k) { return k < text.size() ? text[k] : '\0'; };
  while (is_numeral(at(end)) || at(end) == '.') ++end;
  const std::size_t exponent = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
  if ((at(end) != 'e' && at(end) != 'E') || !is_numeral(at(exponent))) return end;
  for (end = exponent; is_numeral(at(end));) ++end;
  return end;
}

bool is_unit(std::string_view token) {
  return token == "i" || token == "j" || token == "I" || token == "im";
}

/// A term of a sum, with its sign, and the factors in it that hold the imaginary unit.
struct ComplexTerm {
  std::string_view text;
  std::string_view factor;  ///< The unit itself, or a bracket.
  int factors = 0;
};

ComplexTerm take_term(std::string_view& sum) {
  ComplexTerm term;
  std::size_t at = 0;
  std::size_t opened = 0;
  bool operand = false;
  bool within = false;
  for (int depth = 0; at < sum.size();) {
    const std::string_view token = sum.substr(at, token_length(sum.substr(at)));
    if (depth == 0 && operand && (token == "+" || token == "-")) break;
    if (depth == 0) opened = at;
    depth += nesting(token[0]);
    at += token.size();
    within = within || is_unit(token);
    if (depth == 0 && std::exchange(within, false)) {
      term.factor = sum.substr(opened, at - opened);
      ++term.factors;
    }
    if (token != " ") operand = !std::string_view("+-*/^").contains(token[0]);
  }
  term.text = sum.substr(0, at);
  sum.remove_prefix(at);
  return term;
}

/// The product of what stands before and after a factor.
std::string without_factor(std::string_view before, std::string_view after) {
  if (before.ends_with('*')) before = trimmed(before.substr(0, before.size() - 1));
  if (after.starts_with('*')) after = trimmed(after.substr(1));
  const bool leads = before.empty() || before == "+" || before == "-";
  const bool ends = after.empty() || after.starts_with('/');
  return std::string(before).append(leads ? (ends ? "1" : "") : (ends ? "" : "*")).append(after);
}

ComplexText complex_parts(std::string_view sum, int depth);

void add_term(ComplexText& parts, const ComplexTerm& term, int depth) {
  const std::size_t from = term.factor.data() - term.text.data();
  const std::string_view before = trimmed(term.text.substr(0, from));
  const std::string_view after = trimmed(term.text.substr(from + term.factor.size()));
  const bool bracket = !is_unit(term.factor);
  const bool linear = term.factors == 1 && depth < 20 && !before.ends_with('/') &&
                      !before.ends_with('^') && !before.ends_with("**") &&
                      !after.starts_with('^') && !after.starts_with("**") &&
                      !(bracket && !before.empty() && is_latin(before.back()));
  if (!linear) throw Refusal("", "write the real and imaginary parts apart, as in a + b*i");
  if (!bracket) {
    parts.im += without_factor(before, after);
    return;
  }
  const ComplexText inner = complex_parts(inside(term.factor), depth + 1);
  const auto scaled = [&](std::string_view part) {
    if (part.empty() || (before.empty() && after.empty())) return std::string(part);
    part = trimmed(part.substr(part.starts_with('+') ? 1 : 0));
    const bool plain =
        token_length(part) == part.size() && (before.empty() || !is_numeral(before.back()));
    return std::string(before)
        .append(plain ? "" : "(")
        .append(part)
        .append(plain ? "" : ")")
        .append(after);
  };
  parts.re += scaled(inner.re);
  parts.im += scaled(inner.im);
}

ComplexText complex_parts(std::string_view sum, int depth) {
  ComplexText parts;
  for (sum = trimmed(sum); !sum.empty();) {
    const ComplexTerm term = take_term(sum);
    if (term.factors == 0) parts.re += term.text;
    else add_term(parts, term, depth);
  }
  return parts;
}

/// A decimal of any length is a number here, since no analysis of complex matrices is exact.
Json part_cell(std::string_view part) {
  std::string text(trimmed(part));
  if (text.starts_with("+ ") || text.starts_with("- ")) text.erase(1, 1);
  if (text.empty()) return 0;
  if (const auto value = decimal_value(text)) {
    const bool whole = *value == std::floor(*value) && std::abs(*value) < kMaxMagnitude;
    return whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
  }
  const Formula formula(text, Vocabulary::open());
  const auto missing = [](const Term& term) { return is_missing_value(term.word); };
  if (is_missing_value(text) || std::ranges::any_of(formula.terms(), missing))
    throw Refusal("", in_quotes(text) + " is not a number");
  return text;
}

}  // namespace

ComplexCell read_complex_cell(std::string_view written) {
  std::string text(trimmed(written));
  replace_each(text, "−", "-");
  if (text.empty()) throw Refusal("", "the cell is empty");
  if (text.size() > Formula::kMaxLength) return {part_cell(text), 0};
  const ComplexText parts = complex_parts(text, 0);
  std::string_view im =
      trimmed(std::string_view(parts.im).substr(parts.im.starts_with('+') ? 1 : 0));
  if (is_enclosed(im, "(") && im.size() > 2) im = inside(im);
  try {
    const bool moved = parts.re.starts_with('+') && !text.starts_with('+');
    return {part_cell(std::string_view(parts.re).substr(moved ? 1 : 0)), part_cell(im)};
  } catch (const Refusal& refusal) {
    // Its offset is within a part, and no longer within the text.
    throw parts.im.empty() ? refusal : Refusal("", refusal.cause);
  }
}

std::string complex_cell_text(const ComplexCell& cell) {
  if (cell.im == 0) return cell_text(cell.re);
  const std::string re = cell.re == 0 ? "" : cell_text(cell.re);
  const std::string im = cell_text(cell.im);
  if (cell.im.is_number()) return re + (re.empty() || im.starts_with('-') ? "" : "+") + im + "i";
  const bool plain = leading_name(im) == im;
  return (re.empty() ? "" : re + " + ") + (plain ? im : "(" + im + ")") + "*i";
}

}  // namespace saddle
