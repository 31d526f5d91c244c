#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/formula/operation.h"

namespace saddle {

using Parameters = std::map<std::string, double, std::less<>>;

/// What the reader of a formula must know of the place where it stands.
struct Vocabulary {
  /// A function that only this place has.
  struct Call {
    std::string_view name;
    int least;  ///< Arguments. With 0 it is a value too.
    int most;
    bool is_matrix = false;  ///< It needs no brackets, and has a transpose called NAME + "T".
  };

  /// Every name stands for itself, so none is split, or taken for a constant or a new function.
  static Vocabulary open();
  /// The same with every sign written out, to tell a table's formulas from its labels.
  static Vocabulary strict();
  /// These names, which must outlive it.
  static Vocabulary of(const Parameters& defined);

  std::function<bool(std::string_view)> defines;
  std::span<const Call> calls;
  bool products = true;  ///< Whether a product may leave out its sign.
  bool pauli = false;    ///< Whether it has Pauli words, ⊗, and real numbers written as complex.
  bool timed = false;    ///< Whether a_t is a, and a_{t-1} is prev(a).

  const Call* call(std::string_view name) const;
};

std::optional<Op> function_called(std::string_view name);
/// "λ" for "lambda", and the other way round. Empty for any other name.
std::string_view other_spelling(std::string_view greek);
bool is_pauli_word(std::string_view name);
/// The name with which a text begins, if any: Latin and Greek letters, digits and `_`.
std::string_view leading_name(std::string_view text);
/// Whether a variable or parameter may be called this.
bool is_free_name(std::string_view name);

}  // namespace saddle
