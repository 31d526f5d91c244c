#include "engine/formula/formula.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <format>
#include <numbers>
#include <optional>

#include "engine/base/refusal.h"
#include "engine/math/linear_solver.h"

namespace saddle {
namespace {

using Spelling = std::pair<std::string_view, Op>;

constexpr auto kFunctions = std::to_array<Spelling>({{"sin", Op::sin},
                                                     {"cos", Op::cos},
                                                     {"exp", Op::exp},
                                                     {"log", Op::log},
                                                     {"sqrt", Op::sqrt},
                                                     {"tanh", Op::tanh},
                                                     {"sigmoid", Op::sigmoid},
                                                     {"softplus", Op::softplus},
                                                     {"abs", Op::abs}});

// Formulas are pasted from papers and from Python, so their signs count too.
constexpr auto kSigns = std::to_array<Spelling>({{"+", Op::add},
                                                 {"-", Op::subtract},
                                                 {"−", Op::subtract},
                                                 {"–", Op::subtract},
                                                 {"**", Op::power},
                                                 {"^", Op::power},
                                                 {"*", Op::multiply},
                                                 {"×", Op::multiply},
                                                 {"·", Op::multiply},
                                                 {"/", Op::divide}});

std::optional<Op> function_called(std::string_view name) {
  for (const auto& [spelling, op] : kFunctions) {
    if (spelling == name) return op;
  }
  return std::nullopt;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The bytes that the name at the start of the text takes: Latin and Greek letters, digits, `_`.
std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if ((byte == 0xCE || byte == 0xCF) && length + 1 < text.size()) length += 2;
    else if (std::isalpha(byte) != 0 || byte == '_' || (length > 0 && is_digit(text[length])))
      ++length;
    else break;
  }
  return length;
}

class Parser {
 public:
  Parser(std::string_view text, std::vector<Formula::Term>& terms) : text_(text), terms_(terms) {}

  void parse() {
    sum();
    if (!rest().empty()) unexpected();
  }

 private:
  void sum() {
    product();
    while (auto term = take_sign(Op::add, Op::subtract)) {
      product();
      terms_.push_back(*term);
    }
  }

  void product() {
    signed_power();
    while (auto term = take_sign(Op::multiply, Op::divide)) {
      signed_power();
      terms_.push_back(*term);
    }
  }

  // Every recursion passes through here. −x^2 is −(x^2), and a^b^c is a^(b^c).
  void signed_power() {
    if (++depth_ > Formula::kMaxDepth)
      refuse(std::format("it is nested over {} deep", Formula::kMaxDepth));
    if (auto sign = take_sign(Op::add, Op::subtract)) {
      signed_power();
      if (sign->op == Op::subtract) terms_.push_back({Op::negate, sign->offset, sign->word});
    } else {
      atom();
      if (auto term = take_sign(Op::power, Op::power)) {
        signed_power();
        terms_.push_back(*term);
      }
    }
    --depth_;
  }

  void atom() {
    const std::string_view text = rest();
    if (text.empty()) refuse("it ends where a number, a name or a bracket should follow");
    if (text[0] == '(') bracket();
    else if (is_digit(text[0]) || text[0] == '.') number();
    else if (name_length(text) > 0) name();
    else unexpected();
  }

  void bracket() {
    const std::size_t opening = at_++;
    sum();
    if (rest().empty()) {
      at_ = opening;
      refuse("this bracket is never closed");
    }
    if (rest()[0] != ')') unexpected();
    ++at_;
  }

  void number() {
    std::size_t end = digits_end(at_);
    if (peek(end) == '.') end = digits_end(end + 1);
    if (end == at_ + 1 && peek(at_) == '.') unexpected();
    if (peek(end) == 'e' || peek(end) == 'E') {
      const std::size_t exponent = end + (peek(end + 1) == '-' || peek(end + 1) == '+' ? 2 : 1);
      if (is_digit(peek(exponent))) end = digits_end(exponent);
    }
    Formula::Term term = take(Op::number, end - at_);
    term.value = std::strtod(term.word.c_str(), nullptr);
    if (std::isinf(term.value)) refuse_term(term, "this number is too large");
    terms_.push_back(term);
  }

  void name() {
    Formula::Term term = take(Op::name, name_length(rest()));
    const auto function = function_called(term.word);
    const bool called = rest().starts_with('(');
    if (function && !called)
      refuse_term(term, std::format("{0} needs brackets, as in {0}(x)", term.word));
    if (called && !function) {
      refuse_term(term, std::format("\"{}\" is no function; to multiply, write *", term.word));
    }
    if (function) {
      bracket();
      term.op = *function;
    }
    terms_.push_back(term);
  }

  std::optional<Formula::Term> take_sign(Op one, Op other) {
    for (const auto& [spelling, op] : kSigns) {
      if (!rest().starts_with(spelling)) continue;
      if (op == one || op == other) return take(op, spelling.size());
      break;
    }
    return std::nullopt;
  }

  Formula::Term take(Op op, std::size_t length) {
    at_ += length;
    return {op, static_cast<int>(at_ - length), std::string(text_.substr(at_ - length, length))};
  }

  /// The text not yet read, after any spaces.
  std::string_view rest() {
    for (;;) {
      if (std::isspace(static_cast<unsigned char>(peek(at_))) != 0) ++at_;
      else if (text_.substr(at_).starts_with("\u00a0")) at_ += 2;
      else return text_.substr(at_);
    }
  }

  char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t digits_end(std::size_t at) const {
    while (is_digit(peek(at))) ++at;
    return at;
  }

  [[noreturn]] void unexpected() {
    const std::string_view text = rest();
    if (const std::size_t length = name_length(text)) {
      refuse(std::format("a sign such as * is missing before \"{}\"", text.substr(0, length)));
    }
    if (text[0] == ',') refuse("\",\" does not belong here; decimals take a point");
    std::size_t length = 1;
    while ((peek(at_ + length) & 0xC0) == 0x80) ++length;
    refuse(std::format("\"{}\" does not belong here", text.substr(0, length)));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Refusal("", cause, static_cast<int>(at_));
  }

  std::string_view text_;
  std::vector<Formula::Term>& terms_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Formula::Formula(std::string_view text) {
  if (text.size() > kMaxLength)
    throw Refusal("", std::format("a formula takes at most {} bytes", kMaxLength));
  Parser(text, terms_).parse();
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

// Postfix order keeps the names in the order in which they are written.
std::string renamed(std::string_view text,
                    const std::function<std::string(const std::string&)>& name) {
  std::string result;
  std::size_t copied = 0;
  const Formula formula(text);
  for (const Formula::Term& term : formula.terms()) {
    if (term.op != Op::name) continue;
    result.append(text.substr(copied, term.offset - copied)).append(name(term.word));
    copied = term.offset + term.word.size();
  }
  return result.append(text.substr(copied));
}

double constant_value(const Formula::Term& term, const Parameters& parameters) {
  if (term.op == Op::number) return term.value;
  if (term.word == "pi") return std::numbers::pi;
  const auto found = parameters.find(term.word);
  if (found == parameters.end())
    throw Refusal("", std::format("the name \"{}\" is not defined", term.word), term.offset,
                  term.word);
  return found->second;
}

std::string_view leading_name(std::string_view text) { return text.substr(0, name_length(text)); }

bool is_free_name(std::string_view name) {
  return !name.empty() && name.size() <= 32 && name_length(name) == name.size() && name != "pi" &&
         !function_called(name);
}

void refuse_term(const Formula::Term& term, const std::string& cause) {
  throw Refusal("", cause, term.offset);
}

}  // namespace saddle
