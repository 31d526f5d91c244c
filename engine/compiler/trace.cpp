#include "engine/compiler/trace.h"

#include <algorithm>

namespace saddle {

using Code = Routine::Code;
using Id = Routine::Id;

std::optional<Kernel> Trace::compile(bool alone, const std::function<void(Trace&)>& describe) {
  Trace trace;
  trace.routine_.alone = alone;
  try {
    describe(trace);
    return trace.kept_.empty() ? std::nullopt : std::optional(trace.finish());
  } catch (const TooLong&) {
    return std::nullopt;
  }
}

Id Trace::push(Routine::Instruction instruction) {
  if (routine_.code.size() == kMaxInstructions) throw TooLong();
  routine_.code.push_back(instruction);
  return routine_.code.size() - 1;
}

Traced Trace::share(Routine::Instruction instruction) {
  const auto [entry, added] = shared_.try_emplace(std::bit_cast<std::uint64_t>(instruction));
  if (added) entry->second = push(instruction);
  return {*this, entry->second};
}

Id Trace::id_of(const Traced& value) {
  if (value.trace != nullptr) return value.id;
  const auto [entry, added] =
      shared_constants_.try_emplace(std::bit_cast<std::uint64_t>(value.value));
  if (added) entry->second = constant({value.value}).id;
  return entry->second;
}

Traced Trace::constant(Constant constant) {
  constants_.push_back(constant);
  return {*this, push({.code = Code::constant, .c = static_cast<Id>(constants_.size() - 1)})};
}

TracedVector Trace::slots(Index count) {
  TracedVector values(count);
  for (Traced& value : values)
    value = {*this, push({.code = Code::slot, .c = static_cast<Id>(routine_.slots++)})};
  return values;
}

void Trace::keep(const Traced& slot, const Traced& value) {
  const Id source = id_of(value);
  kept_.push_back({.code = Code::keep, .a = source, .c = at(slot.id).c});
}

void Trace::keep(const TracedVector& slots, const TracedVector& values) {
  for (Index i = 0; i < slots.size(); ++i) keep(slots[i], values[i]);
}

Traced Trace::fed() {
  return {*this, push({.code = Code::fed, .c = static_cast<Id>(routine_.feeds++)})};
}

Traced Trace::apply(Code code, const std::array<Traced, 3>& operands) {
  Routine::Instruction one{code};
  for (int k = 0; k < one.arity(); ++k) one.operand(k) = id_of(operands[k]);
  if ((code == Code::add || code == Code::multiply) && one.a > one.b) std::swap(one.a, one.b);
  return share(one);
}

Traced Trace::call(Routine::Function function, const Traced& a, const Traced& b) {
  std::vector<Routine::Function>& known = routine_.functions;
  const auto number = static_cast<Id>(std::ranges::find(known, function) - known.begin());
  if (number == known.size()) known.push_back(function);
  return share({Code::call, id_of(a), id_of(b), number});
}

Kernel Trace::finish() {
  for (const Id value : logged_)
    push({.code = Code::log, .a = value, .c = static_cast<Id>(routine_.feeds + routine_.logs++)});
  for (const Routine::Instruction& keep : kept_) push(keep);

  const std::vector<Routine::Instruction> all = std::exchange(routine_.code, {});
  std::vector<char> needed(all.size());
  for (std::size_t i = all.size(); i-- > 0;) {
    if (all[i].code == Code::keep || all[i].code == Code::log) needed[i] = 1;
    for (int k = 0; k < all[i].arity() && needed[i] != 0; ++k) needed[all[i].operand(k)] = 1;
  }
  std::vector<Constant> constants;
  std::vector<Id> renumbered(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (needed[i] == 0) continue;
    Routine::Instruction one = all[i].renumbered(renumbered);
    if (one.code == Code::constant) {
      constants.push_back(constants_[one.c]);
      one = {.code = Code::slot, .c = static_cast<Id>(routine_.slots++)};
    }
    renumbered[i] = push(one);
  }
  return {std::move(routine_), std::move(constants)};
}

}  // namespace saddle
