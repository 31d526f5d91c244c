#include "engine/formula/rule_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/formula/typesetting.h"

namespace saddle {
namespace {

constexpr auto kCalls = std::to_array<Vocabulary::Call>({{"xi", 0, 1},
                                                         {"J", 1, 1, true},
                                                         {"JT", 1, 1, true},
                                                         {"S", 1, 1, true},
                                                         {"A", 1, 1, true},
                                                         {"AT", 1, 1, true},
                                                         {"dot", 2, 2},
                                                         {"norm", 1, 1},
                                                         {"sum", 1, 1},
                                                         {"softmax", 1, 1},
                                                         {"prev", 1, 2}});

struct FormInfo {
  std::string_view names;  ///< Between spaces, as are the heads.
  std::string_view heads;
  std::string_view tex;
};

constexpr auto kForms = std::to_array<FormInfo>(
    {{" w w0 eta t ", " nextw next(w) w w_{t+1} w_t+1 w_(t+1) w(t+1) w_{k+1} w^+ w_next ",
      "\\text{next }w"},
     {" w w0 t ", " dw/dt ẇ \\dot{w} \\dotw \\frac{dw}{dt} ", "\\dot w"},
     {" x u t ", " dx/dt ẋ \\dot{x} \\dotx \\frac{dx}{dt} ", "\\dot x"}});

bool is_among(std::string_view word, std::string_view words) {
  return words.contains(fmt::format(" {} ", word));
}

std::optional<RuleForm> form_with_head(std::string head) {
  std::erase(head, ' ');
  const auto form =
      std::ranges::find_if(kForms, [&](const FormInfo& one) { return is_among(head, one.heads); });
  return form == kForms.end() ? std::nullopt
                              : std::optional(static_cast<RuleForm>(form - kForms.begin()));
}

std::string name_in_head(const Statement& statement, const RuleText& rule) {
  if (form_with_head(statement.head))
    throw Refusal("", fmt::format("only the last line may begin with {} =", statement.head));
  const auto tokens = tokens_of(
      statement.head, {.defines = [](std::string_view name) { return !name.ends_with("_t"); },
                       .calls = kCalls,
                       .timed = true});
  const std::string& name = tokens[0].term.word;
  if (tokens.size() == 2 &&
      (rule.owns(name) || rule.owns(other_spelling(name)) || tokens[0].term.op == Op::call))
    throw Refusal("",
                  fmt::format("{} already means something in a rule: choose another name", name));
  if (tokens.size() != 2 || !is_free_name(name))
    throw Refusal("", "a line begins with a name and =, as in m = 0.9*prev(m, 0) + xi");
  return name;
}

}  // namespace

RuleText::RuleText(std::string_view written, const Parameters& parameters)
    : text(written), form(form_of(written)) {
  if (text.size() > kMaxLength)
    throw Refusal("", fmt::format("a rule takes at most {} bytes", kMaxLength));
  const std::vector<Statement> statements = statements_of(text);
  if (statements.empty() || !form_with_head(statements.back().head)) {
    within_text(text, statements.empty() ? 0 : statements.back().head_offset, [] {
      throw Refusal("",
                    "the last line must begin with next w =, dw/dt = or dx/dt =. In a game of "
                    "strategies w holds the scores");
    });
  }
  std::vector<std::string> names;
  for (const Statement& statement : std::span(statements).first(statements.size() - 1)) {
    within_text(text, statement.head_offset, [&] {
      const std::string name = name_in_head(statement, *this);
      if (std::ranges::contains(names, name))
        throw Refusal("", fmt::format("{} is defined twice", name));
      names.push_back(name);
    });
  }
  names.emplace_back();

  const auto defines = [&](std::string_view name) {
    return owns(name) || std::ranges::contains(names, name) ||
           (parameters.contains(name) && !owns(other_spelling(name)));
  };
  for (const Statement& statement : statements) {
    within_text(text, statement.body_offset, [&] {
      lines.push_back(
          {names[lines.size()],
           Formula(statement.body, {.defines = defines, .calls = kCalls, .timed = true}),
           statement.body_offset});
    });
  }
}

bool RuleText::owns(std::string_view name) const {
  return is_among(name, kForms[std::to_underlying(form)].names);
}

std::vector<std::string> RuleText::tex() const {
  std::vector<std::string> all;
  for (const Line& line : lines) {
    const std::string head = line.name.empty() ? std::string(kForms[std::to_underlying(form)].tex)
                                               : tex_of_name(line.name);
    add_equation(all, head, line.formula);
  }
  return all;
}

RuleForm form_of(std::string_view text) {
  const std::vector<Statement> statements = statements_of(text.substr(0, RuleText::kMaxLength));
  return statements.empty() ? RuleForm::step
                            : form_with_head(statements.back().head).value_or(RuleForm::step);
}

std::string with_parameter_renamed(std::string_view text, const std::string& from,
                                   const std::string& to) {
  std::string result(text);
  const RuleText rule(text, {{from, 0}});
  for (auto line = rule.lines.rbegin(); line != rule.lines.rend(); ++line) {
    for (auto term = line->formula.terms().rbegin(); term != line->formula.terms().rend(); ++term) {
      if (term->op == Op::name && term->word == from)
        result.replace(line->offset + term->offset, term->length, to);
    }
  }
  return result;
}

}  // namespace saddle
