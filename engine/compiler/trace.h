#pragma once

#include <array>
#include <functional>
#include <optional>
#include <unordered_map>

#include "engine/compiler/kernel.h"
#include "engine/compiler/traced.h"

namespace saddle {

/// The record of one step of a loop, in which equal parts are shared.
class Trace {
 public:
  /// Longer code would take more time to compile than it saves.
  static constexpr std::size_t kMaxInstructions = 6000;

  /// The kernel of the step that `describe(trace)` computes. None if that is too long, or keeps
  /// nothing.
  static std::optional<Kernel> compile(bool alone, const std::function<void(Trace&)>& describe);

  /// What the next so many slots hold as the step begins.
  TracedVector slots(Index count);
  Traced slot() { return slots(1)[0]; }
  /// Gives a slot its value for the next step.
  void keep(const Traced& slot, const Traced& value);
  void keep(const TracedVector& slots, const TracedVector& values);
  /// A constant that is neither folded nor shared.
  Traced constant(Constant constant);
  /// The next number that is fed to the step.
  Traced fed();
  void log(const Traced& value) { logged_.push_back(id_of(value)); }

  Traced apply(Routine::Code code, const std::array<Traced, 3>& operands);
  Traced call(Routine::Function function, const Traced& a, const Traced& b);
  const Routine::Instruction& at(Routine::Id id) const { return routine_.code[id]; }

  /// A number that the step will never meet, so that tests for it can be left out.
  double impossible = kAbsent;

 private:
  struct TooLong {};

  Routine::Id push(Routine::Instruction instruction);
  Traced share(Routine::Instruction instruction);
  Routine::Id id_of(const Traced& value);
  /// Drops what no slot or log needs, and gives each constant that is left a slot.
  Kernel finish();

  Routine routine_;
  std::vector<Constant> constants_;
  std::vector<Routine::Instruction> kept_;
  std::vector<Routine::Id> logged_;
  std::unordered_map<std::uint64_t, Routine::Id> shared_;
  std::unordered_map<std::uint64_t, Routine::Id> shared_constants_;
};

}  // namespace saddle
