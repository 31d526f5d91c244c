#include "engine/formats/sheet_numbers.h"

#include <fmt/format.h>

#include <set>

#include "engine/formats/scanning.h"
#include "engine/formats/shown_number.h"
#include "engine/formula/cells.h"

namespace saddle {
namespace {

/// Whether text with two halves cannot be one number, as 3,0 can.
bool is_clearly_pair(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (is_enclosed(text, "([{") || !looks_numeric(text) || has_any(text, ";/")) return true;
  return has_any(text.substr(comma + 1, 1), " -+") || text.contains(" ,") ||
         (text.contains('.') && !groups_thousands(text, '.') && !groups_thousands(text, ','));
}

/// The texts of an entry's numbers.
std::vector<std::string> parts_of_entry(const SheetCell& cell, const Reading& reading) {
  const std::string text = plain_cell(cell.text);
  const auto halves = reading.layout == PayoffLayout::pairs ? halves_of(text) : std::nullopt;
  if (!halves) return {text};
  return {std::string((*halves)[0]), std::string((*halves)[1])};
}

/// The names in a formula. Refuses text that is none.
std::vector<std::string> names_in(const std::string& text) {
  std::vector<std::string> names;
  for (const Formula formula(text, Vocabulary::strict()); const Term& term : formula.terms()) {
    if (term.op == Op::name && is_free_name(term.word)) names.push_back(term.word);
  }
  return names;
}

[[noreturn]] void refuse_text(std::string_view text, const std::string& why = "") {
  throw Refusal("", in_quotes(text) + " is not a number" + (why.empty() ? "" : ": " + why));
}

Json read_formula_part(const std::string& text, const Reading& reading) {
  const SheetCell cell(text);
  if (cell.is_complex())
    throw Refusal("", in_quotes(text) + " is complex, as only an observable may be");
  // Digits round a hyphen are a date or a range, and between spaces a dash may be an empty cell.
  const bool difference = text.contains(" - ") && reading.separator != Separator::space;
  if (is_missing_value(text) || (looks_numeric(text) && !has_any(text, "(+") && !difference))
    refuse_text(text);
  std::vector<std::string> names;
  try {
    names = names_in(text);
  } catch (const Refusal& refusal) {
    refuse_text(text, has_any(text, "+*^(") ? refusal.cause : "");
  }
  if (std::ranges::any_of(names, is_missing_value) || (!names.empty() && reading.sliders != true))
    refuse_text(text);
  if (names.empty()) read_constant(Node(text, ""));
  return text;
}

Json read_part(const std::string& text, const Reading& reading) {
  // A point needs no exact digits.
  if (reading.as == TableUse::points && reading.comma != CommaUse::decimal) {
    if (const auto value = decimal_value(text); value && text.contains('.'))
      return read_constant(Node(*value, ""));
  }
  // Accountants put a negative number in brackets.
  const bool owed = reading.separator && is_enclosed(text, "(") && is_numeral(text[1]);
  const auto number = shown_number(owed ? "-" + std::string(inside(text)) : text, reading.comma);
  if (!number) return read_formula_part(text, reading);
  read_constant(Node(*number, ""));
  return *number;
}

/// Runs work on an entry that is not empty, and blames a refusal on its cell.
auto reading_entry(const Spot& spot, const auto& work) {
  if (spot.cell().empty()) {
    const Index count = spot.line->width();
    throw CellRefusal(spot,
                      spot.column < count
                          ? "the cell is empty"
                          : fmt::format("the cell is empty: row {} has {} {}, and others have more",
                                        spot.line->number, count, count == 1 ? "cell" : "cells"));
  }
  try {
    return work();
  } catch (const Refusal& refusal) {
    throw CellRefusal(spot, refusal.cause);
  }
}

}  // namespace

void find_pairs(SheetPlan& plan, const Sheet& sheet) {
  if (plan.reading.layout || plan.reading.as == TableUse::observable) return;
  const auto spots = plan.spots();
  Index split = 0;
  Index clear = 0;
  bool decimal = plan.reading.comma.has_value() || (!plan.is_game() && plan.width() > 1);
  for (const Spot& spot : spots) {
    const std::string text = plain_cell(spot.cell().text);
    const auto halves =
        has_any(text, ",;") && !spot.cell().is_word() ? halves_of(text) : std::nullopt;
    if (!halves) continue;
    ++split;
    if (is_clearly_pair(text) || !sheet.separator) ++clear;
    // No pair's second payoff has a leading zero, as 1,05 has.
    const std::string_view second = (*halves)[1];
    decimal = decimal || text.contains('.') || (second.size() > 1 && second[0] == '0');
  }
  const bool all = split == std::ssize(spots);
  if (2 * clear >= std::ssize(spots) || (all && (clear > 0 || !decimal)))
    plan.reading.layout = PayoffLayout::pairs;
  if (all && clear == 0 && !decimal) {
    plan.doubts.push_back(
        {key_of(&Reading::layout), spots[0].place(),
         in_quotes(spots[0].cell().text) + " may be a pair of payoffs or one number",
         "--layout pairs or --comma decimal"});
  }
}

void find_commas(SheetPlan& plan) {
  const auto spots = plan.spots();
  const auto has_comma = [](const Spot& spot) { return spot.cell().text.contains(','); };
  if (plan.reading.comma || std::ranges::none_of(spots, has_comma)) return;
  bool comma = false;
  bool point = false;
  std::optional<Spot> open;
  for (const Spot& spot : spots) {
    for (const std::string& text : parts_of_entry(spot.cell(), plan.reading)) {
      if (!looks_numeric(text)) continue;
      comma = comma || shows_decimal_mark(text, ',');
      point = point || shows_decimal_mark(text, '.');
      if (!open && text.contains(',') && !shows_decimal_mark(text, ',') &&
          !shows_decimal_mark(text, '.'))
        open = spot;
    }
  }
  if (comma && !point) plan.reading.comma = CommaUse::decimal;
  else if (open) plan.reading.comma = CommaUse::thousands;
  if (open && comma == point) {
    plan.doubt(&Reading::comma, open->place(),
               in_quotes(open->cell().text) + " may have a decimal comma or a thousands comma",
               "thousands", "decimal");
  }
}

void find_sliders(SheetPlan& plan, bool bare) {
  if (plan.reading.sliders || plan.reading.as == TableUse::points) return;
  std::set<std::string> in_formulas;
  std::vector<std::pair<std::string, Spot>> uses;
  for (const Spot& spot : plan.spots()) {
    if (spot.cell().is_number() || spot.cell().empty()) continue;
    for (const std::string& text : parts_of_entry(spot.cell(), plan.reading)) {
      try {
        for (const std::string& name : names_in(text)) {
          if (spot.cell().kind == CellKind::formula && is_short_name(name))
            in_formulas.insert(name);
          if (plan.is_game() || !is_among(name, "i j")) uses.emplace_back(name, spot);
        }
      } catch (const Refusal&) {
        // Reading the entry will say what is wrong with it, or find a complex number.
        if (!plan.is_game()) plan.reading.sliders = true;
      }
    }
  }
  for (const auto& [name, spot] : uses) {
    if (is_missing_value(name) || is_missing_value(spot.cell().text)) continue;
    plan.reading.sliders = true;
    if (bare || in_formulas.contains(name)) continue;
    plan.reading.sliders =
        is_short_name(name) || spot.cell().kind == CellKind::formula || !in_formulas.empty();
    plan.doubt(&Reading::sliders, spot.place(),
               fmt::format("{} is not a number, and may be a slip or a slider", in_quotes(name)),
               "yes", "no");
    return;
  }
}

std::vector<Json> read_entry(const Spot& spot, const Reading& reading) {
  return reading_entry(spot, [&] {
    const auto parts = parts_of_entry(spot.cell(), reading);
    const bool paired = reading.layout == PayoffLayout::pairs;
    const std::string& first = parts[0];
    if (paired && parts.size() == 1)
      throw Refusal("", spot.cell().is_word()
                            ? in_quotes(first) + " is not a pair of numbers"
                            : "some cells hold a pair of payoffs and some one number");
    if (!paired && has_any(first, ",;") && !spot.cell().is_word() && halves_of(first) &&
        is_clearly_pair(first) && !groups_thousands(first, ','))
      throw Refusal("", in_quotes(first) + " is a pair, where one number is expected");
    std::vector<Json> values;
    for (const std::string& part : parts) values.push_back(read_part(part, reading));
    return values;
  });
}

ComplexCell read_complex_entry(const Spot& spot, const Reading& reading) {
  return reading_entry(spot, [&] {
    const std::string& text = spot.cell().text;
    if (text.contains(',') || text.contains('%')) {
      if (const auto number = shown_number(plain_cell(text), reading.comma))
        return ComplexCell{*number, 0};
    }
    try {
      const ComplexCell cell = read_complex_cell(text);
      if (reading.sliders == false && !spot.cell().is_number())
        read_constants(Node({cell.re, cell.im}, ""), 2);
      return cell;
    } catch (const Refusal& refusal) {
      refuse_text(text, refusal.cause.ends_with("is not a number") ? "" : refusal.cause);
    }
  });
}

}  // namespace saddle
