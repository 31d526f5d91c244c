// Matrices and tables in TeX.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/node.h"
#include "engine/formats/notations.h"

namespace saddle {
namespace {

constexpr int kMaxTexDepth = 30;

/// Takes the name of a command from just after its backslash.
std::string_view take_command(std::string_view& tex) {
  const auto letters = std::ranges::find_if_not(tex, is_latin) - tex.begin();
  const std::string_view name = tex.substr(0, std::max<std::size_t>(letters, 1));
  tex.remove_prefix(name.size());
  return name;
}

/// Where the brace at the front closes. Other brackets need not match in TeX.
std::size_t closing_brace(std::string_view tex) {
  int depth = 0;
  for (std::size_t at = 0; at < tex.size(); ++at) {
    if (tex[at] == '\\') ++at;
    else if (tex[at] == '{') ++depth;
    else if (tex[at] == '}' && --depth == 0) return at;
  }
  throw Refusal("table", "a brace is never closed");
}

/// Takes a group in braces, a command or one letter.
std::string_view take_argument(std::string_view& tex) {
  while (!tex.empty() && is_blank(tex[0])) tex.remove_prefix(1);
  const std::string_view from = tex;
  if (tex.starts_with('{')) {
    tex.remove_prefix(closing_brace(tex) + 1);
    return inside(from.substr(0, from.size() - tex.size()));
  }
  tex.remove_prefix(first_characters(tex, 1).size());
  if (from.starts_with('\\')) take_command(tex);
  return from.substr(0, from.size() - tex.size());
}

/// Drops an optional argument, such as the [2pt] of a row's end.
void drop_option(std::string_view& tex, char open = '[', char close = ']') {
  const std::size_t end = tex.starts_with(open) ? tex.substr(0, 80).find(close) : kNowhere;
  if (end != kNowhere) tex.remove_prefix(end + 1);
}

std::string grouped(const std::string& text) {
  const bool plain = !has_any(text, "+-*/^ ") || is_enclosed(text, "(");
  return plain && (!has_numeral(text.substr(0, 1)) || looks_numeric(text)) ? text
                                                                           : "(" + text + ")";
}

std::string printed(std::string_view tex, int depth);

/// What a command prints, taking its arguments. One that only styles text leaves it to follow.
std::string printed_command(std::string_view& tex, const std::string& so_far, int depth) {
  const std::string_view name = take_command(tex);
  const auto argument = [&] { return printed(take_argument(tex), depth + 1); };
  const bool follows =
      !so_far.empty() && (std::isalnum(so_far.back() & 127) || so_far.back() == ')');
  if (is_among(name, "frac dfrac tfrac nicefrac sfrac")) {
    const std::string above = argument();
    const bool negative = above.starts_with('-') && SheetCell(above).decimal();
    // After a digit it may be a mixed number, which the space leaves to be refused.
    return (!follows                                            ? ""
            : is_numeral(so_far.back()) && looks_numeric(above) ? " "
                                                                : "*") +
           (negative ? above : grouped(above)) + "/" + grouped(argument());
  }
  if (name == "sqrt") return (follows ? "*sqrt(" : "sqrt(") + argument() + ")";
  if (is_among(name, "cdot times")) return "*";
  if (is_among(name, "dots ldots cdots vdots ddots")) return "...";
  if (is_among(name, "% & _ #")) return std::string(name);
  if (name == "backslash") return "\\";
  if (name == " " || is_among(name, "quad qquad")) return " ";
  if (is_among(name,
               "cline cmidrule hhline phantom hphantom hspace vspace color textcolor "
               "cellcolor rowcolor label multirow")) {
    drop_option(tex);
    drop_option(tex, '(', ')');
    take_argument(tex);
    if (name == "multirow") take_argument(tex);
    return "";
  }
  const bool silent =
      name.empty() || !is_latin(name[0]) || name.starts_with("text") || name.starts_with("math") ||
      name.ends_with("rule") || name.ends_with("matrix") || name.starts_with("big") ||
      is_among(name,
               "hline left right bf it rm em bm emph underline boxed fbox mbox boldsymbol "
               "displaystyle centering");
  return silent ? "" : (follows ? "*" : "") + std::string(name);
}

std::string printed(std::string_view tex, int depth) {
  if (depth > kMaxTexDepth) throw Refusal("table", "its braces are nested too deep");
  std::string text;
  while (!tex.empty()) {
    const char letter = tex[0];
    tex.remove_prefix(1);
    if (letter == '\\') {
      text += printed_command(tex, text, depth);
    } else if (letter == '^') {
      // A star marks a best reply.
      const std::string power = printed(take_argument(tex), depth + 1);
      if (!is_among(power, "* ast star")) text += "^" + grouped(power);
    } else if (letter == '~' || is_blank(letter)) {
      if (!text.ends_with(' ')) text += ' ';
    } else if (letter != '$' && letter != '{' && letter != '}') {
      text += letter;
    }
  }
  return std::string(trimmed(text));
}

/// Splits at a sign that no backslash escapes. `\\` ends a row.
std::vector<std::string_view> split_tex_at(std::string_view tex, std::string_view sign) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < tex.size(); ++at) {
    if (tex.substr(at).starts_with(sign)) {
      pieces.push_back(tex.substr(begin, at - begin));
      begin = at + sign.size();
      at = begin - 1;
    } else if (tex[at] == '\\') {
      ++at;
    }
  }
  pieces.push_back(tex.substr(begin));
  return pieces;
}

CellTexts tex_cells(std::string_view row) {
  drop_option(row);
  CellTexts cells;
  for (std::string_view cell : split_tex_at(row, "&")) {
    constexpr std::string_view spanning = "\\multicolumn";
    double span = 1;
    if (const std::size_t at = cell.find(spanning); at != kNowhere) {
      cell.remove_prefix(at + spanning.size());
      span = std::clamp(SheetCell(take_argument(cell)).decimal().value_or(1), 1.0, 200.0);
      take_argument(cell);
    }
    cells.push_back(plain_tex(cell));
    cells.resize(cells.size() + static_cast<std::size_t>(span) - 1);
    if (std::ssize(cells) > 2 * kMaxSheetColumns) break;
  }
  return cells;
}

std::vector<CellTexts> tex_rows(std::string_view body) {
  std::vector<CellTexts> rows;
  for (const auto row : split_tex_at(body, body.contains("\\\\") ? "\\\\" : "\n")) {
    CellTexts cells = tex_cells(row);
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    rows.push_back(std::move(cells));
    if (std::ssize(rows) > kMaxSheetRows) break;
  }
  return rows;
}

/// What multiplies a matrix, from the TeX on its left.
std::string tex_factor(std::string_view before) {
  for (const std::string_view start : {"\n\n", "=", "$", "\\[", "\\(", ",", "\\quad", "\\qquad"}) {
    if (const auto at = before.rfind(start); at != kNowhere)
      before.remove_prefix(at + start.size());
  }
  if (const auto at = before.rfind("\\begin{"); at != kNowhere)
    before.remove_prefix(before.find('}', at) + 1);
  const std::string factor = plain_tex(before.substr(0, before.rfind("\\left")));
  const SheetCell cell(factor);
  return cell.is_word() && factor != "-" && !has_any(factor, "+*/") ? "" : factor;
}

/// What divides, transposes or raises a matrix, from the TeX on its right.
std::string_view tex_suffix(std::string_view after) {
  after = trimmed(after);
  if (after.starts_with("\\right"))
    after = trimmed(after.substr(std::min<std::size_t>(7, after.size())));
  return has_any(after.substr(0, 1), "^/+-'")
             ? trimmed(after.substr(0, after.find_first_of("$\n,")))
             : "";
}

}  // namespace

bool is_tex(std::string_view signs) {
  if (signs.contains("\\begin{")) return true;
  if (!signs.contains('&')) return false;
  return signs.contains("\\\\") || signs.contains("\\cr") ||
         std::ranges::all_of(lines_of(trimmed(signs)), [](auto line) {
           const SheetCell last(line.substr(line.rfind('&') + 1));
           return line.contains('&') && !has_any(line, "\t;|") &&
                  (last.is_number() || (line.contains(" & ") && !last.is_word()));
         });
}

std::string plain_tex(std::string_view tex) { return printed(tex, 0); }

Sheet split_tex(std::string_view text) {
  std::string source;
  for (const auto line : lines_of(text)) source.append(split_tex_at(line, "%")[0]) += '\n';
  replace_each(source, "{,}", ".");
  for (const char* ending : {"\\cr ", "\\cr\n", "\\tabularnewline"})
    replace_each(source, ending, "\\\\");
  Sheet sheet;
  std::string_view rest = source;
  for (std::size_t at = rest.find("\\begin{"); at != kNowhere; at = rest.find("\\begin{", at + 1)) {
    std::string_view body = rest.substr(at + 6);
    const std::string_view name = take_argument(body);
    const bool matrix = name.contains("matrix");
    const bool table = name.starts_with("tabular") || name == "game";
    if (!matrix && !table && name != "array") continue;
    const std::string ending = fmt::format("\\end{{{}}}", name);
    const std::size_t end = body.find(ending);
    if (end == kNowhere) throw Refusal("table", in_quotes(ending) + " is missing");
    const std::string_view after = body.substr(end + ending.size());
    body = body.substr(0, end);
    for (drop_option(body); !matrix && body.starts_with('{'); drop_option(body), drop_option(body))
      take_argument(body);
    auto rows = tex_rows(body);
    if (!table) scale_matrix(rows, tex_factor(rest.substr(0, at)), tex_suffix(after));
    sheet.add_matrix(rows);
    sheet.bare = matrix;
    rest = after;
    at = kNowhere;  // the search goes on from 0
  }
  if (sheet.lines.empty()) sheet.add_matrix(tex_rows(source));
  return sheet;
}

}  // namespace saddle
