#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/types.h"

namespace saddle {

/// Straight-line code for one step of a loop. An instruction's value goes by its index.
///
/// Each run of the loop has numbered *slots*, which last from step to step. Each step also has its
/// own stretch of a *stream*: first the numbers fed to it, and then those that it logs.
struct Routine {
  using Id = std::uint16_t;
  using Function = double (*)(double, double);

  enum class Code : std::uint16_t {
    constant,    ///< Only while it is traced. Then it becomes a slot.
    slot,        ///< The one numbered c.
    fed,         ///< Entry c of the stream.
    next_stage,  ///< All the runs come this far before any goes on. From `scheduled` only.
    // Of a alone.
    negate,
    abs,
    sqrt,
    power_of_two,
    keep,  ///< Puts a in slot c.
    log,   ///< Puts a in entry c of the stream.
    // Of a and b.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    less,
    at_most,
    unequal,
    only_if,  ///< a if the test b holds, and otherwise 0.
    mix,      ///< The lane of a that is bit 0 of c, and the lane of b that is bit 1. From `folded`
              ///< only.
    call,     ///< The function numbered c.
    // Of all three.
    choose,  ///< a if the test c holds, and otherwise b.
  };

  struct Instruction {
    Code code;
    Id a = 0;
    Id b = 0;
    Id c = 0;

    /// How many of a, b and c are values.
    int arity() const {
      return code < Code::negate ? 0 : code < Code::add ? 1 : code < Code::choose ? 2 : 3;
    }
    /// About how many cycles pass before its result can be used.
    int latency() const;
    auto& operand(this auto& self, int k) { return k == 0 ? self.a : k == 1 ? self.b : self.c; }
    /// With each operand under its new number.
    Instruction renumbered(const std::vector<Id>& numbers) const {
      Instruction one = *this;
      for (int k = 0; k < arity(); ++k) one.operand(k) = numbers[operand(k)];
      return one;
    }
    bool operator==(const Instruction&) const = default;
  };

  std::vector<Instruction> code;  ///< As it is traced, every `keep` comes last.
  std::vector<Function> functions;
  Index slots = 0;
  Index feeds = 0;
  Index logs = 0;
  /// Whether it is for one run at a time, whose slots then stay in registers.
  bool alone = false;

  bool operator==(const Routine&) const = default;
};

/// The value of an arithmetic instruction. A test gives 1 or 0.
double evaluate(Routine::Code code, double a, double b, double c);

/// Takes so many steps of some pairs of runs. The two numbers of a pair lie side by side, as SIMD
/// lanes need them. The slots go pair after pair, and so does the stream, with each pair's steps
/// together.
using Loop = void (*)(double* slots, int pairs, int steps, double* stream);
/// The same, one instruction at a time.
void interpret(const Routine& routine, double* slots, int pairs, int steps, double* stream);

}  // namespace saddle
