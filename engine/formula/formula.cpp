#include "engine/formula/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "engine/base/refusal.h"

namespace saddle {
namespace {

class Parser {
 public:
  Parser(std::string_view text, const Vocabulary& vocabulary, std::vector<Term>& terms)
      : vocabulary_(vocabulary), tokens_(tokens_of(text, vocabulary)), terms_(terms) {}

  void parse() {
    sum();
    if (!sees(end)) unexpected();
  }

 private:
  using enum Token::Kind;

  void sum() {
    product();
    while (const auto term = take_sign(Op::add, Op::subtract)) {
      product();
      apply(*term, 2);
    }
  }

  void product() {
    signed_power();
    for (bool divided = false;;) {
      std::optional<Term> term = take_sign(Op::multiply, Op::divide);
      if (!term && !sees_factor()) return;
      if (!term && divided)
        refuse("this may be above the line or below it: write (a/b)*c or a/(b*c)");
      if (!term) term = Term{Op::multiply, next().term.offset};
      divided = term->op == Op::divide;
      signed_power();
      apply(*term, 2);
    }
  }

  /// Whether a product goes on without a sign. A number may not follow, or 1 000 would be 0.
  bool sees_factor() const {
    if (!vocabulary_.products) return false;
    if (sees(fraction)) return !is_number(tokens_[at_ - 1]);
    if (sees(bar)) return next().term.op != open_bar_;
    return (sees(value) && !is_number(next())) || sees(function) || sees(open);
  }

  static bool is_number(const Token& token) {
    return token.kind == value && token.term.op == Op::number && token.term.word[0] <= '9';
  }

  // Every recursion passes through here. −x^2 is −(x^2), and a^b^c is a^(b^c).
  void signed_power() {
    if (++depth_ > Formula::kMaxDepth)
      refuse(fmt::format("it is nested over {} deep", Formula::kMaxDepth));
    if (const auto leading = take_sign(Op::add, Op::subtract)) {
      signed_power();
      if (leading->op == Op::subtract) apply({Op::negate, leading->offset, leading->word}, 1);
    } else {
      atom();
      if (const auto term = take_sign(Op::power, Op::power)) {
        exponent();
        apply(*term, 2);
      }
    }
    --depth_;
  }

  void exponent() {
    signed_power();
    if (next().joined) refuse("this may be in the exponent or after it: write a^(b*c) or a^b*c");
  }

  void atom() {
    if (sees(end)) refuse("it ends where a number, a name or a bracket should follow");
    if (sees(open)) bracket(1);
    else if (sees(value)) plain_value();
    else if (sees(function)) call();
    else if (sees(bar)) bars();
    else if (sees(fraction)) quotient();
    else unexpected();
  }

  // f(x) would pass for a product, and so for a mere slider f.
  void plain_value() {
    const Term& term = terms_.emplace_back(take());
    const bool called =
        term.op == Op::name && sees(open) && next().term.offset == term.offset + term.length;
    const bool known = vocabulary_.defines(term.word) || term.word.size() <= 2;
    if (called && !(known && vocabulary_.products))
      refuse_term(term,
                  fmt::format("\"{}\" is no function that Saddle has; if it is a factor, write *",
                              term.word));
    if (called && vocabulary_.timed && tokens_[at_ + 1].term.word == "t")
      refuse_term(term,
                  fmt::format("this may be a time or a product: write {0}, prev({0}) or {0}*(…)",
                              term.word));
  }

  /// Returns how many arguments it holds.
  int bracket(int most) {
    const Term opening = take();
    const Op outer_bar = std::exchange(open_bar_, Op::number);
    int count = 1;
    for (sum(); sees(comma) && count < most; ++count) {
      take();
      sum();
    }
    open_bar_ = outer_bar;
    if (sees(end)) refuse_term(opening, "this bracket is never closed");
    if (!sees(close)) unexpected();
    const char closing = ")]}"[std::string_view("([{").find(opening.word.back())];
    if (next().term.word.back() != closing)
      refuse(fmt::format("{} closes the {} before it", closing, opening.word));
    take();
    return count;
  }

  void call() {
    const Term term = take();
    const Vocabulary::Call* own = term.op == Op::call ? vocabulary_.call(term.word) : nullptr;
    const int least = own != nullptr ? own->least : is_binary(term.op) ? 2 : 1;
    if (!sees(open))
      return call_without_brackets(term, least == 0, own != nullptr && own->is_matrix);
    int count = bracket(own != nullptr ? own->most : is_binary(term.op) ? 100 : 1);
    if (count < least) refuse_term(term, fmt::format("{0} takes two, as in {0}(a, b)", term.word));
    for (; count > 2; --count) apply(term, 2);
    apply(term, count);
  }

  void call_without_brackets(const Term& term, bool is_value, bool is_matrix) {
    if (is_value) return apply(term, 0);
    if (is_matrix && sees(sign) && next().term.op == Op::multiply) take();
    if (is_matrix && sees(sign) && next().term.op == Op::power)
      refuse_term(term,
                  fmt::format("only products with {0} are known: for its square write {0}({0}(xi))",
                              term.word));
    if ((!is_matrix && term.word != "√") || sees(end) || sees(sign) || sees(close))
      refuse_term(term, fmt::format("{0} needs brackets, as in {0}(x)", term.word));
    signed_power();
    apply(term, 1);
  }

  void bars() {
    Term term = take();
    if (term.op == Op::call && vocabulary_.call("norm") == nullptr)
      refuse_term(term, "only a rule has norms: write sqrt(x^2 + y^2)");
    const Op outer_bar = std::exchange(open_bar_, term.op);
    sum();
    open_bar_ = outer_bar;
    if (!sees(bar)) refuse_term(term, "this bar is never closed");
    take();
    term.word = term.op == Op::call ? "norm" : "abs";
    apply(term, 1);
  }

  void quotient() {
    const Term term = take();
    for (int part = 0; part < 2; ++part) {
      if (!sees(open)) refuse_term(term, "it needs braces, as in \\frac{1}{2}");
      bracket(1);
    }
    apply({Op::divide, term.offset, term.word}, 2);
  }

  const Token& next() const { return tokens_[at_]; }
  bool sees(Token::Kind kind) const { return next().kind == kind; }
  Term take() { return tokens_[at_++].term; }
  std::optional<Term> take_sign(Op one, Op other) {
    const bool found = sees(sign) && (next().term.op == one || next().term.op == other);
    return found ? std::optional(take()) : std::nullopt;
  }
  void apply(Term term, int arguments) {
    term.arguments = arguments;
    terms_.push_back(std::move(term));
  }

  [[noreturn]] void unexpected() const {
    const std::string& word = next().term.word;
    if (sees(value) || sees(function) || sees(fraction))
      refuse(fmt::format("a sign such as * is missing before \"{}\"", word));
    const char* advice = sees(comma)   ? "; decimals take a point"
                         : word == "=" ? "; write only what follows it"
                         : word == "⊗" ? "; it joins Pauli letters, as in X⊗Z"
                                       : "";
    refuse(fmt::format("\"{}\" does not belong here{}", word, advice));
  }

  [[noreturn]] void refuse(const std::string& cause) const { refuse_term(next().term, cause); }

  const Vocabulary& vocabulary_;
  std::vector<Token> tokens_;
  std::vector<Term>& terms_;
  std::size_t at_ = 0;
  int depth_ = 0;
  Op open_bar_ = Op::number;  // the kind of bar that would close, within this bracket
};

}  // namespace

Formula::Formula(std::string_view text, const Vocabulary& vocabulary) {
  if (text.size() > kMaxLength)
    throw Refusal("", fmt::format("a formula takes at most {} bytes", kMaxLength));
  Parser(text, vocabulary, terms_).parse();
}

double Formula::value(const Parameters& parameters) const {
  return fold<double>(
      [&](const Term& term) { return constant_value(term, parameters); },
      [](const Term& term, double a, double b) { return calculate(term.op, a, b); });
}

bool Formula::uses(std::string_view name) const {
  return std::ranges::any_of(
      terms_, [&](const Term& term) { return term.op == Op::name && term.word == name; });
}

// Postfix order keeps the names in the order in which they are written. A new name is set apart
// from its neighbours in a product, with which it might spell something else.
std::string renamed(std::string_view text, const Vocabulary& vocabulary,
                    const std::function<std::string(const std::string&)>& name) {
  const auto joins = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || (c & 0x80) != 0;
  };
  std::string result;
  std::size_t copied = 0;
  const Formula formula(text, vocabulary);
  for (const Term& term : formula.terms()) {
    const std::string fresh = term.op == Op::name ? name(term.word) : term.word;
    if (fresh == term.word) continue;
    result.append(text.substr(copied, term.offset - copied));
    copied = term.offset + term.length;
    result.append(!result.empty() && joins(result.back()) ? " " : "").append(fresh);
    if (!leading_name(text.substr(copied)).empty()) result += ' ';
  }
  return result.append(text.substr(copied));
}

double constant_value(const Term& term, const Parameters& parameters) {
  if (term.op == Op::number) return term.value;
  const auto found = parameters.find(term.word);
  if (found == parameters.end())
    throw Refusal("", fmt::format("the name \"{}\" is not defined", term.word), term.offset,
                  term.word);
  return found->second;
}

}  // namespace saddle
