#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <optional>

#include "engine/base/json.h"
#include "engine/formula/formula.h"

namespace saddle {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using Fraction = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

/// Reads payoff cells as exact fractions: 0.1 is 1/10, whatever a double makes of it.
class ExactReader {
 public:
  /// Past this size a numerator or denominator counts as irrational.
  static constexpr unsigned kMaxBits = 512;

  /// The parameters as they are written, and their values.
  ExactReader(const Json& written, const Parameters& values);

  /// A cell that has been checked. One that is irrational is rounded to 12 digits.
  Fraction read(const Json& cell);
  /// Whether nothing has been rounded so far.
  bool exact() const { return exact_; }

 private:
  std::optional<Fraction> evaluate(const Formula& formula) const;

  const Parameters& values_;
  std::map<std::string, std::optional<Fraction>> parameters_;
  bool exact_ = true;
};

/// "2/7", or "3".
std::string fraction_text(const Fraction& value);
double to_double(const Fraction& value);

}  // namespace saddle
