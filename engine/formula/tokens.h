#pragma once

#include <vector>

#include "engine/formula/names.h"

namespace saddle {

/// A number, a name or an operation in a formula.
struct Term {
  Op op = Op::number;
  int offset = 0;    ///< Where it stands in the text.
  std::string word;  ///< A name as it is defined, or a number as written.
  double value = 0;
  int length = 0;  ///< In the text.
  int arguments = 0;
};

[[noreturn]] void refuse_term(const Term& term, const std::string& cause);

struct Token {
  enum class Kind : std::uint8_t {
    value,
    function,
    sign,
    open,
    close,
    bar,
    comma,
    fraction,  ///< TeX's \frac.
    stray,     ///< It belongs nowhere.
    end,
  };

  Kind kind;
  Term term;
  bool joined = false;  ///< It is a later part of a name that was split, as y is in xy.
};

/// A formula's text as tokens, in which every way of writing a thing has become the same.
std::vector<Token> tokens_of(std::string_view text, const Vocabulary& vocabulary);

}  // namespace saddle
