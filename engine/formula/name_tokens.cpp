#include "engine/formula/name_tokens.h"

#include <fmt/format.h>

#include <array>
#include <numbers>

namespace saddle {
namespace {

constexpr std::size_t kLongestProduct = 32;

/// The name itself first. λ₁ may be defined as lambda_1 or lambda1.
std::array<std::string, 4> spellings_of(std::string_view name) {
  const std::size_t stem = std::min(name.find_first_of("_0123456789", 1), name.size());
  const std::string index(name.substr(stem));
  const std::string other_index = index.empty()     ? ""
                                  : index[0] == '_' ? index.substr(1)
                                                    : "_" + index;
  const std::string own(name.substr(0, stem));
  const std::string greek(other_spelling(own).empty() ? own : other_spelling(own));
  const bool numbered = index.find_first_not_of("_0123456789") == std::string::npos;
  return {own + index, greek + index, own + (numbered ? other_index : index),
          greek + (numbered ? other_index : index)};
}

std::optional<Token> meaning_of(Term term, const Vocabulary& vocabulary) {
  const auto as = [&](Token::Kind kind, Op op, std::string_view word, double value = 0) {
    return Token{kind, {op, term.offset, std::string(word), value, term.length}};
  };
  using enum Token::Kind;
  if (term.word == "pi") return as(value, Op::number, "pi", std::numbers::pi);
  if (vocabulary.pauli && is_pauli_word(term.word)) return as(value, Op::name, term.word);
  // A rule's own names come before the parameters.
  for (const std::string_view name : {std::string_view(term.word), other_spelling(term.word)}) {
    if (vocabulary.call(name) != nullptr) return as(function, Op::call, name);
  }
  if (vocabulary.defines(term.word)) return as(value, Op::name, term.word);
  if (const auto op = function_called(term.word)) return as(function, *op, term.word);
  if (term.word == "π") return as(value, Op::number, "pi", std::numbers::pi);
  if (term.word == "e") return as(value, Op::number, "e", std::numbers::e);
  for (const std::string& name : spellings_of(term.word)) {
    if (vocabulary.defines(name)) return as(value, Op::name, name);
  }
  return std::nullopt;
}

/// Some things can only end a product, or too many slips would pass for one.
bool may_be_factor(const Token& token, bool last, char next, const Vocabulary& vocabulary) {
  const Term& term = token.term;
  if (term.op == Op::call)
    return vocabulary.call(term.word)->least == 0 || vocabulary.call(term.word)->is_matrix ||
           (last && next == '(');
  if (token.kind == Token::Kind::function) return last && next == '(';
  if (term.op == Op::number) return term.word != "e" || (last && next == '^');
  return last || !vocabulary.pauli || !is_pauli_word(term.word);
}

using Product = std::vector<Token>;

/// Up to two ways in which a name is a product.
std::vector<Product> products_in(const Term& name, char next, const Vocabulary& vocabulary) {
  const int size = static_cast<int>(name.word.size());
  std::vector<std::vector<Product>> until(size + 1);
  until[0].emplace_back();
  for (int from = 0; from < size; ++from) {
    for (int to = from + 1; to <= size && !until[from].empty(); ++to) {
      const std::string part = name.word.substr(from, to - from);
      if (leading_name(part) != part) continue;
      auto token =
          meaning_of({.offset = name.offset + from, .word = part, .length = to - from}, vocabulary);
      if (!token || !may_be_factor(*token, to == size, next, vocabulary)) continue;
      token->joined = from > 0;
      for (const Product& start : until[from]) {
        if (until[to].size() < 2) until[to].emplace_back(start).push_back(*token);
      }
    }
  }
  return until[size];
}

std::string product_text(const Product& product) {
  std::string text;
  for (const Token& factor : product) text += (text.empty() ? "" : "*") + factor.term.word;
  return text;
}

}  // namespace

std::vector<Token> name_tokens(const Term& name, char next, const Vocabulary& vocabulary) {
  if (const auto token = meaning_of(name, vocabulary)) return {*token};
  auto products = name.word.size() <= kLongestProduct ? products_in(name, next, vocabulary)
                                                      : std::vector<Product>();
  if (products.empty()) return {{Token::Kind::value, name}};
  if (products.size() > 1)
    refuse_term(name, fmt::format("{} may mean {} or {}: write the one that you mean", name.word,
                                  product_text(products[0]), product_text(products[1])));
  Term& last = products[0].back().term;
  last.length = name.offset + name.length - last.offset;
  return products[0];
}

}  // namespace saddle
