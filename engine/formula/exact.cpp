#include "engine/formula/exact.h"

#include <fmt/format.h>

namespace saddle {
namespace {

using Maybe = std::optional<Fraction>;

unsigned bits_of(const Fraction& value) {
  return msb(abs(numerator(value)) | denominator(value)) + 1;
}
Maybe if_small(const Fraction& value) {
  return bits_of(value) <= ExactReader::kMaxBits ? Maybe(value) : std::nullopt;
}

Maybe raised(const Fraction& base, const Fraction& exponent) {
  if (denominator(exponent) != 1 || abs(exponent) * bits_of(base) > 2 * ExactReader::kMaxBits ||
      (base == 0 && exponent < 0))
    return std::nullopt;
  const auto n = abs(numerator(exponent)).convert_to<unsigned>();
  const Fraction power(pow(numerator(base), n), pow(denominator(base), n));
  return if_small(exponent < 0 ? 1 / power : power);
}

/// Digits, perhaps with a sign, a point and an exponent.
Maybe decimal_fraction(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of("eE"), text.size());
  double exponent =
      end < text.size() ? std::strtod(std::string(text.substr(end + 1)).c_str(), nullptr) : 0;
  if (end > ExactReader::kMaxBits || std::abs(exponent) > ExactReader::kMaxBits)
    return std::nullopt;
  Integer digits;
  for (bool past_point = false; const char letter : text.substr(0, end)) {
    past_point = past_point || letter == '.';
    if (letter < '0') continue;
    digits = 10 * digits + (letter - '0');
    exponent -= past_point ? 1 : 0;
  }
  const Fraction scale = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
  return if_small((text[0] == '-' ? -digits : digits) * (exponent < 0 ? 1 / scale : scale));
}

Maybe combine_exactly(const Term& term, const Maybe& a, const Maybe& b) {
  if (!a || (is_binary(term.op) && !b)) return std::nullopt;
  switch (term.op) {
    case Op::add: return if_small(*a + *b);
    case Op::subtract: return if_small(*a - *b);
    case Op::multiply: return if_small(*a * *b);
    case Op::divide: return *b == 0 ? std::nullopt : if_small(*a / *b);
    case Op::power: return raised(*a, *b);
    case Op::min: return std::min(*a, *b);
    case Op::max: return std::max(*a, *b);
    case Op::relu: return std::max(*a, Fraction(0));
    case Op::negate: return -*a;
    case Op::abs: return abs(*a);
    default: return std::nullopt;
  }
}

/// A number's shortest decimal is the one that was typed.
Formula formula_of(const Json& cell, const Parameters& parameters = {}) {
  return {cell.is_string() ? cell.get<std::string>() : fmt::format("{}", cell.get<double>()),
          Vocabulary::of(parameters)};
}

}  // namespace

ExactReader::ExactReader(const Json& written, const Parameters& values) : values_(values) {
  for (const auto& [name, cell] : written.items()) parameters_[name] = evaluate(formula_of(cell));
}

Maybe ExactReader::evaluate(const Formula& formula) const {
  const auto leaf = [&](const Term& term) {
    return term.op == Op::name  ? parameters_.at(term.word)
           : term.word[0] > '9' ? std::nullopt
                                : decimal_fraction(term.word);
  };
  return formula.fold<Maybe>(leaf, combine_exactly);
}

Fraction ExactReader::read(const Json& cell) {
  if (cell.is_number_integer()) return cell.get<std::int64_t>();
  const Formula formula = formula_of(cell, values_);
  if (const Maybe value = evaluate(formula)) return *value;
  exact_ = false;
  return decimal_fraction(fmt::format("{:.11e}", formula.value(values_))).value_or(0);
}

std::string fraction_text(const Fraction& value) {
  return numerator(value).str() + (denominator(value) == 1 ? "" : "/" + denominator(value).str());
}

double to_double(const Fraction& value) { return value.convert_to<double>(); }

}  // namespace saddle
