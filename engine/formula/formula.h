#pragma once

#include <vector>

#include "engine/formula/tokens.h"

namespace saddle {

/// A parsed formula. Constants, exact fractions, Pauli sums, losses and rules are all folds over
/// it.
class Formula {
 public:
  static constexpr std::size_t kMaxLength = 200'000;
  static constexpr int kMaxDepth = 200;

  /// Throws a Refusal that points at the mistake.
  Formula(std::string_view text, const Vocabulary& vocabulary);

  /// Evaluates bottom-up: `leaf(term)` for numbers and names, `combine(term, a, b)` for the rest.
  /// With one argument, `b` is a default value.
  template <class Value>
  Value fold(const auto& leaf, const auto& combine) const {
    std::vector<Value> stack;
    for (const Term& term : terms_) {
      if (term.arguments == 0) {
        stack.push_back(leaf(term));
        continue;
      }
      Value right{};
      if (term.arguments == 2) {
        right = std::move(stack.back());
        stack.pop_back();
      }
      stack.back() = combine(term, std::move(stack.back()), std::move(right));
    }
    return std::move(stack.back());
  }

  double value(const Parameters& parameters) const;
  bool uses(std::string_view name) const;
  const std::vector<Term>& terms() const { return terms_; }

 private:
  std::vector<Term> terms_;  // in postfix order
};

/// The value of a number or of a parameter. Refuses any other name.
double constant_value(const Term& term, const Parameters& parameters);
/// The text of a formula, with each name replaced.
std::string renamed(std::string_view text, const Vocabulary& vocabulary,
                    const std::function<std::string(const std::string&)>& name);

}  // namespace saddle
