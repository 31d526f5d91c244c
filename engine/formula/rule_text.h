#pragma once

#include "engine/formula/statements.h"

namespace saddle {

/// What the last line of a rule gives.
enum class RuleForm : std::uint8_t {
  step,    ///< next w
  flow,    ///< dw/dt
  shares,  ///< dx/dt
};

/// A typed rule, parsed.
struct RuleText {
  static constexpr std::size_t kMaxLength = 4000;

  struct Line {
    std::string name;  ///< Empty in the last line.
    Formula formula;
    int offset;
  };

  /// Throws a Refusal that points at the mistake.
  RuleText(std::string_view text, const Parameters& parameters);

  /// Whether the rule itself gives a meaning to this name, as it does to w.
  bool owns(std::string_view name) const;
  /// Each line in TeX.
  std::vector<std::string> tex() const;

  std::string text;
  RuleForm form;
  std::vector<Line> lines;
};

/// It may be asked of a text that is no rule yet.
RuleForm form_of(std::string_view text);
/// The text of a rule with a parameter under another name.
std::string with_parameter_renamed(std::string_view text, const std::string& from,
                                   const std::string& to);

}  // namespace saddle
