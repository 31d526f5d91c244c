#include "engine/formula/typesetting.h"

#include <fmt/format.h>

#include <cctype>

namespace saddle {
namespace {

constexpr std::size_t kMostTerms = 400;

/// How tightly a piece holds together.
enum class Grip : std::uint8_t { sum, negative, product, fraction, power, atom };

struct Piece {
  std::string tex;
  Grip grip = Grip::atom;
};

// Plain brackets keep their height, and let a long formula break between lines.
std::string bracketed(const std::string& tex) {
  return tex.contains("\\frac") ? "\\left(" + tex + "\\right)" : "(" + tex + ")";
}

std::string held(const Piece& piece, Grip needed) {
  return piece.grip < needed ? bracketed(piece.tex) : piece.tex;
}

Piece leaf_piece(const Term& term) {
  if (term.op != Op::number) return {tex_of_name(term.word)};
  if (term.word == "pi") return {"\\pi "};
  if (term.word == "e") return {"\\mathrm{e}"};
  const std::size_t exponent = term.word.find_first_of("eE");
  if (exponent == std::string::npos) return {term.word};
  return {fmt::format("{}\\times 10^{{{}}}", term.word.substr(0, exponent),
                      term.word.substr(exponent + 1)),
          Grip::product};
}

Piece product_piece(const Piece& a, const Piece& b) {
  const std::string right = held(b, Grip::product);
  // 2·3 would read as 23, and ξ·(a + b) as a call.
  const bool dotted = right[0] == '.' || (right[0] >= '0' && right[0] <= '9') ||
                      (b.grip == Grip::fraction && a.tex.back() <= '9') ||
                      (b.grip == Grip::sum && a.tex.ends_with("\\xi "));
  return {held(a, Grip::negative) + (dotted ? "\\cdot " : "\\,") + right,
          a.grip == Grip::negative ? Grip::negative : Grip::product};
}

// A fraction within a fraction would be too small to read, so the outer one takes a slash.
Piece quotient_piece(const Piece& a, const Piece& b) {
  if (a.tex.contains("\\frac") || b.tex.contains("\\frac"))
    return {held(a, Grip::product) + " / " + held(b, Grip::fraction), Grip::sum};
  return {fmt::format("\\frac{{{}}}{{{}}}", a.tex, b.tex), Grip::fraction};
}

Piece call_piece(const Term& term, const Piece& a, const Piece& b) {
  const std::string& name = term.word;
  if (term.op == Op::sqrt) return {"\\sqrt{" + a.tex + "}"};
  if (term.op == Op::abs) return {"\\left|" + a.tex + "\\right|"};
  if (name == "norm") return {"\\lVert " + a.tex + "\\rVert "};
  if (name == "dot") return {fmt::format("\\langle {}, {}\\rangle ", a.tex, b.tex)};
  if (term.op == Op::call && name[0] <= 'Z')
    return {
        fmt::format("{}{}{}", name[0], name.size() > 1 ? "^{\\top}" : "\\,", held(a, Grip::atom)),
        Grip::product};
  const std::string head = name == "xi" ? "\\xi " : "\\operatorname{" + name + "}";
  return {head + bracketed(term.arguments == 2 ? a.tex + ", " + b.tex : a.tex), Grip::power};
}

Piece combined_piece(const Term& term, const Piece& a, const Piece& b) {
  switch (term.op) {
    case Op::add:
      return {a.tex + " + " + held(b, b.tex.starts_with("{-}") ? Grip::product : Grip::sum),
              Grip::sum};
    case Op::subtract: return {a.tex + " - " + held(b, Grip::product), Grip::sum};
    case Op::negate: return {"{-}" + held(a, Grip::product), Grip::negative};
    case Op::multiply: return product_piece(a, b);
    case Op::divide: return quotient_piece(a, b);
    case Op::power: return {fmt::format("{}^{{{}}}", held(a, Grip::atom), b.tex), Grip::power};
    default: return call_piece(term, a, b);
  }
}

/// A Greek letter is written by its name, and a word in one piece.
std::string tex_of_word(std::string_view word) {
  const std::string_view other = other_spelling(word);
  if (!other.empty()) return fmt::format("\\{} ", (word[0] & 0x80) == 0 ? word : other);
  std::string escaped;
  for (const char letter : word) escaped += letter == '_' ? "\\_" : std::string(1, letter);
  return word.size() == 1 ? escaped : "\\mathit{" + escaped + "}";
}

}  // namespace

std::string tex_of_name(std::string_view name) {
  const std::size_t stem = name.find_first_of("_0123456789", 1);
  if (stem == std::string_view::npos || name.ends_with('_')) return tex_of_word(name);
  const std::string_view index = name.substr(stem + (name[stem] == '_' ? 1 : 0));
  const bool digits = index.find_first_not_of("0123456789") == std::string_view::npos;
  return fmt::format("{}_{{{}}}", tex_of_word(name.substr(0, stem)),
                     digits ? std::string(index) : tex_of_word(index));
}

int glyphs_in(std::string_view tex) {
  int count = 0;
  for (bool command = false; const char letter : tex) {
    const bool in_word = std::isalpha(static_cast<unsigned char>(letter)) != 0;
    if (!command && !std::string_view("{}^_ ").contains(letter)) ++count;
    command = letter == '\\' || (command && in_word);
  }
  return count;
}

void add_equation(std::vector<std::string>& lines, const std::string& head,
                  const Formula& formula) {
  if (formula.terms().size() <= kMostTerms)
    lines.push_back(head + " = " + formula.fold<Piece>(leaf_piece, combined_piece).tex);
}

}  // namespace saddle
