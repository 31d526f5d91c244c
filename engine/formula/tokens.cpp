#include "engine/formula/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>

#include "engine/base/refusal.h"
#include "engine/formula/name_tokens.h"

namespace saddle {
namespace {

using Kind = Token::Kind;

struct Spelling {
  std::string_view text;
  Kind kind;
  Op op = Op::number;
};

// Formulas are pasted from papers, from TeX and from Python, so their signs count too.
constexpr auto kSigns = std::to_array<Spelling>({{"+", Kind::sign, Op::add},
                                                 {"-", Kind::sign, Op::subtract},
                                                 {"−", Kind::sign, Op::subtract},
                                                 {"–", Kind::sign, Op::subtract},
                                                 {"**", Kind::sign, Op::power},
                                                 {"^", Kind::sign, Op::power},
                                                 {"*", Kind::sign, Op::multiply},
                                                 {"×", Kind::sign, Op::multiply},
                                                 {"·", Kind::sign, Op::multiply},
                                                 {"⋅", Kind::sign, Op::multiply},
                                                 {"∗", Kind::sign, Op::multiply},
                                                 {"⊙", Kind::sign, Op::multiply},
                                                 {"\\cdot", Kind::sign, Op::multiply},
                                                 {"\\times", Kind::sign, Op::multiply},
                                                 {"\\odot", Kind::sign, Op::multiply},
                                                 {"/", Kind::sign, Op::divide},
                                                 {"(", Kind::open},
                                                 {"[", Kind::open},
                                                 {"{", Kind::open},
                                                 {"\\{", Kind::open},
                                                 {")", Kind::close},
                                                 {"]", Kind::close},
                                                 {"}", Kind::close},
                                                 {"\\}", Kind::close},
                                                 {"|", Kind::bar, Op::abs},
                                                 {"\\lvert", Kind::bar, Op::abs},
                                                 {"\\rvert", Kind::bar, Op::abs},
                                                 {"‖", Kind::bar, Op::call},
                                                 {"\\|", Kind::bar, Op::call},
                                                 {"√", Kind::function, Op::sqrt},
                                                 {",", Kind::comma},
                                                 {"\\frac", Kind::fraction},
                                                 {"\\tfrac", Kind::fraction},
                                                 {"\\dfrac", Kind::fraction}});

constexpr auto kSpaces = std::to_array<std::string_view>(
    {" ",      "\t",      "\n",     "\r",     "\v",     "\f",     "\u00a0", "\u2009",
     "\u202f", "\u200b",  "\\,",    "\\;",    "\\!",    "\\:",    "\\ ",    "\\quad",
     "\\left", "\\right", "\\bigl", "\\bigr", "\\Bigl", "\\Bigr", "\\big",  "\\Big"});

using Digits = std::array<std::string_view, 10>;
constexpr Digits kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr Digits kLowered{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
/// Each is followed by its two digits.
constexpr auto kFractions = std::to_array<std::array<std::string_view, 2>>({{"½", "12"},
                                                                            {"⅓", "13"},
                                                                            {"⅔", "23"},
                                                                            {"¼", "14"},
                                                                            {"¾", "34"},
                                                                            {"⅕", "15"},
                                                                            {"⅙", "16"},
                                                                            {"⅛", "18"}});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Lexer {
 public:
  Lexer(std::string_view text, const Vocabulary& vocabulary)
      : text_(text), vocabulary_(vocabulary) {
    if (text.size() > 2 && text.starts_with('$') && text.ends_with('$')) {
      text_.remove_suffix(1);
      at_ = 1;
    }
  }

  std::vector<Token> read() && {
    while (skip_spaces(), (from_ = at_) < text_.size()) {
      if (!read_sign() && !read_number() && !read_name() && !read_power() && !read_fraction())
        read_stray();
    }
    add(Kind::end);
    return std::move(tokens_);
  }

 private:
  bool read_sign() {
    if (vocabulary_.call("norm") != nullptr && take("||")) {
      add(Kind::bar, Op::call);
      return true;
    }
    const auto sign =
        std::ranges::find_if(kSigns, [&](const Spelling& one) { return take(one.text); });
    if (sign != kSigns.end()) add(sign->kind, sign->op);
    return sign != kSigns.end();
  }

  bool read_number() {
    if (!is_digit(peek(0)) && !(peek(0) == '.' && is_digit(peek(1)))) return false;
    skip_digits();
    if (take(".")) skip_digits();
    const std::size_t exponent = peek(1) == '-' || peek(1) == '+' ? 2 : 1;
    if ((peek(0) == 'e' || peek(0) == 'E') && is_digit(peek(exponent))) {
      at_ += exponent;
      skip_digits();
    }
    Term& number = add_number(std::string(text_.substr(from_, at_ - from_)));
    if (std::isinf(number.value)) refuse_term(number, "this number is too large");
    if (!vocabulary_.pauli || leading_name(rest()) != "j" || vocabulary_.defines("j")) return true;
    // Programs print real weights as complex ones, with rounding in place of 0.
    if (number.value > 1e-12)
      refuse_term(number, "a weight must be real, or the payoff is not Hermitian");
    number.value = 0;
    return take("j");
  }

  bool read_name() {
    std::string name = take_stem();
    if (name.empty()) return false;
    name += take_subscript(name);
    while (vocabulary_.pauli && is_pauli_word(name.substr(name.size() - 1)) && take_tensor_sign())
      name += take_pauli_factor();
    const Vocabulary::Call* call = vocabulary_.call(name.substr(name.size() - 1));
    if (call != nullptr && call->is_matrix && take_transpose()) name += "T";

    const bool earlier = vocabulary_.timed && name.ends_with("_t-1");
    if (earlier || (vocabulary_.timed && name.ends_with("_t") && !vocabulary_.defines(name)))
      name.erase(name.rfind('_'));
    const Term term = spanning(Op::name, name);
    if (leading_name(name) != name || name.empty())
      refuse_term(
          term,
          vocabulary_.timed
              ? "of times, a subscript may be t or t-1: for others use prev, or a line of its own"
              : "a subscript holds only letters and digits");
    skip_spaces();
    std::vector<Token> factors = name_tokens(term, peek(0), vocabulary_);
    if (earlier) wrap_last_in_prev(factors);
    tokens_.append_range(factors);
    return true;
  }

  /// A name, or TeX's command for a letter or a function.
  std::string take_stem() {
    if (take("µ")) return "μ";  // The micro sign, which keyboards have.
    for (const std::string_view upright :
         {"\\mathrm{", "\\operatorname{", "\\text{", "\\mathbf{"}) {
      if (take(upright)) return take_until_brace();
    }
    if (!take("\\")) {
      const std::string_view name = leading_name(rest());
      at_ += name.size();
      return std::string(name);
    }
    while (std::isalpha(static_cast<unsigned char>(peek(0))) != 0) ++at_;
    std::string_view command = text_.substr(from_ + 1, at_ - from_ - 1);
    if (command.starts_with("var")) command.remove_prefix(3);
    const std::string_view letter = other_spelling(command);
    if (letter.empty() && !function_called(command))
      refuse_term(spanning(Op::name, ""), fmt::format("TeX's \\{} means nothing here", command));
    const std::string_view index = peek(0) == '_' ? leading_name(rest()) : "";
    at_ += index.size();
    return std::string(letter.empty() || command == "pi" ? command : letter).append(index);
  }

  std::string take_subscript(const std::string& stem) {
    if (stem.ends_with('_') && take("{")) return take_until_brace();
    const std::string digits = take_digits(kLowered);
    return digits.empty() ? "" : "_" + digits;
  }

  std::string take_until_brace() {
    std::string inside;
    while (skip_spaces(), !take("}")) {
      if (rest().empty()) refuse_term(spanning(Op::name, ""), "its brace is never closed");
      inside += take("−") ? '-' : text_[at_++];
    }
    return inside;
  }

  bool take_tensor_sign() {
    const std::size_t before = at_;
    skip_spaces();
    if (take("⊗") || take("\\otimes")) return true;
    at_ = before;
    return false;
  }

  std::string_view take_pauli_factor() {
    skip_spaces();
    const std::string_view word = leading_name(rest());
    if (word.empty() || !is_pauli_word(word))
      throw Refusal("", "⊗ joins Pauli letters, as in X⊗Z: multiply any brackets out",
                    static_cast<int>(at_));
    at_ += word.size();
    return word;
  }

  bool take_transpose() {
    return std::ranges::any_of(std::array{"ᵀ", "^T", "^{T}", "^\\top", "^{\\top}", "^⊤", "'"},
                               [&](std::string_view sign) { return take(sign); });
  }

  void wrap_last_in_prev(std::vector<Token>& factors) const {
    Token last = factors.back();
    factors.back() = {Kind::function, spanning(Op::call, "prev"),
                      std::exchange(last.joined, false)};
    factors.append_range(std::array{Token{Kind::open, spanning(Op::number, "(")}, last,
                                    Token{Kind::close, spanning(Op::number, ")")}});
  }

  bool read_power() {
    const bool negative = take("⁻");
    const std::string digits = take_digits(kRaised);
    if (digits.empty()) {
      at_ = from_;
      return false;
    }
    add(Kind::sign, Op::power);
    if (negative) add(Kind::sign, Op::subtract);
    add_number(digits);
    return true;
  }

  bool read_fraction() {
    const auto found =
        std::ranges::find_if(kFractions, [&](const auto& one) { return take(one[0]); });
    if (found == kFractions.end()) return false;
    add(Kind::fraction);
    for (const char digit : (*found)[1]) {
      add(Kind::open).word = "{";
      add_number({digit});
      add(Kind::close).word = "}";
    }
    return true;
  }

  void read_stray() {
    do ++at_;
    while ((peek(0) & 0xC0) == 0x80);
    add(Kind::stray);
    at_ = text_.size();
  }

  std::string take_digits(const Digits& forms) {
    std::string digits;
    for (;;) {
      const auto form =
          std::ranges::find_if(forms, [&](std::string_view one) { return take(one); });
      if (form == forms.end()) return digits;
      digits += static_cast<char>('0' + (form - forms.begin()));
    }
  }

  /// A command of TeX's is taken only whole.
  bool take(std::string_view spelling) {
    if (peek(0) != spelling[0] || !rest().starts_with(spelling)) return false;
    const auto is_letter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
    if (spelling[0] == '\\' && is_letter(spelling.back()) && is_letter(peek(spelling.size())))
      return false;
    at_ += spelling.size();
    return true;
  }

  void skip_spaces() {
    while (std::ranges::any_of(kSpaces, [&](std::string_view space) { return take(space); })) {
    }
  }
  void skip_digits() {
    while (is_digit(peek(0))) ++at_;
  }
  std::string_view rest() const { return text_.substr(at_); }
  char peek(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  Term spanning(Op op, std::string word) const {
    return {op, static_cast<int>(from_), std::move(word), 0, static_cast<int>(at_ - from_)};
  }
  Term& add(Kind kind, Op op = Op::number) {
    return tokens_.emplace_back(kind, spanning(op, std::string(text_.substr(from_, at_ - from_))))
        .term;
  }
  Term& add_number(std::string digits) {
    Term& term = add(Kind::value);
    term.value = std::strtod(digits.c_str(), nullptr);
    term.word = std::move(digits);
    return term;
  }

  std::string_view text_;
  const Vocabulary& vocabulary_;
  std::vector<Token> tokens_;
  std::size_t from_ = 0;  // where the token being read began
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, const Vocabulary& vocabulary) {
  return Lexer(text, vocabulary).read();
}

void refuse_term(const Term& term, const std::string& cause) {
  throw Refusal("", cause, term.offset);
}

}  // namespace saddle
