#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/operation.h"

namespace saddle {

using Parameters = std::map<std::string, double, std::less<>>;

/// A parsed formula. Constants, exact fractions, Pauli sums and losses are all folds over it.
class Formula {
 public:
  static constexpr std::size_t kMaxLength = 200'000;
  static constexpr int kMaxDepth = 200;

  struct Term {
    Op op;
    int offset;        ///< Where it stands in the text.
    std::string word;  ///< A name, or a number as written.
    double value = 0;
  };

  /// Throws a Refusal that points at the mistake.
  explicit Formula(std::string_view text);

  /// Evaluates bottom-up: `leaf(term)` for numbers and names, `combine(term, a, b)` for the rest.
  /// A function's `b` is a default value.
  template <class Value>
  Value fold(const auto& leaf, const auto& combine) const {
    std::vector<Value> stack;
    for (const Term& term : terms_) {
      if (term.op == Op::number || term.op == Op::name) {
        stack.push_back(leaf(term));
        continue;
      }
      Value right{};
      if (is_binary(term.op)) {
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

/// The value of a number, of `pi` or of a parameter. Refuses any other name.
double constant_value(const Formula::Term& term, const Parameters& parameters);
/// The text of a formula, with each name replaced.
std::string renamed(std::string_view text,
                    const std::function<std::string(const std::string&)>& name);
/// The name with which a text begins, if any.
std::string_view leading_name(std::string_view text);
/// Whether a variable or parameter may be called this.
bool is_free_name(std::string_view name);
[[noreturn]] void refuse_term(const Formula::Term& term, const std::string& cause);

}  // namespace saddle
