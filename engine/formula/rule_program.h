#pragma once

#include "engine/formula/rule_text.h"

namespace saddle {

/// A rule as straight-line code over numbers and vectors. An instruction's value goes by its index.
struct RuleProgram {
  static constexpr int kMaxInstructions = 300;
  static constexpr int kMaxMemories = 8;
  /// Of ξ and of products with J, in one step.
  static constexpr int kMaxEvaluations = 16;

  enum class Act : std::uint8_t {
    constant,
    parameter,  ///< The one numbered `slot`.
    eta,
    clock,
    size,   ///< The number of entries in a vector.
    state,  ///< w, or x.
    start,
    gains,
    recall,     ///< What memory `slot` holds, or `a` at the first step.
    entrywise,  ///< `op` of a and b.
    spread,     ///< A number as a vector.
    dot,
    sum,
    softmax,
    field,
    // Products with J at w. An instruction that `refocuses` must first evaluate the field there.
    jacobian,
    transposed,
    antisymmetric_transposed,
  };

  struct Instruction {
    Act act;
    bool is_vector = false;
    int a = -1;
    int b = -1;
    Op op = Op::number;
    double value = 0;
    int slot = 0;
    bool refocuses = false;

    bool operator==(const Instruction&) const = default;
  };

  /// Throws a Refusal that points at the mistake.
  RuleProgram(std::string_view text, const Parameters& defined);

  bool uses(Act act) const;
  /// Whether what it remembers is only added, scaled and put into the field. Otherwise its step has
  /// no one linearisation at a point.
  bool is_linear_in_memory() const;
  bool does_the_same_as(const RuleProgram& other) const {
    return source.form == other.source.form && code == other.code && result == other.result;
  }

  RuleText source;
  std::vector<Instruction> code;
  std::vector<std::string> parameters;
  std::vector<int> remembered;  ///< For each memory, the value that goes into it.
  int result = -1;              ///< The next w, or the rate. None where a step is w − η·direction.
  int direction = -1;           ///< Of a step, (w − next w)/η.
  /// Why it would depend on the basis in a quantum game, if it would.
  std::optional<Refusal> basis_fault;
};

}  // namespace saddle
