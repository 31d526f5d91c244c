#include "engine/compiler/scheduler.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <ranges>
#include <utility>

#include "engine/compiler/stages.h"

namespace saddle {
namespace {

/// List scheduling, which seeks parallel work while there are registers for it, and otherwise
/// finishes what it has begun (Goodman and Hsu 1988).
class Scheduler {
 public:
  explicit Scheduler(const Routine& routine)
      : code_(routine.code),
        stages_(stages_of(routine)),
        values_(code_.size()),
        readers_(routine.slots),
        out_(routine) {
    out_.code.clear();
    for (Id id = 0; const Instruction& one : code_) {
      if (one.arity() == 0) values_[id].home = one;
      if (one.code == Code::slot) readers_[one.c] = id;
      for (int k = 0; k < one.arity(); ++k) values_[one.operand(k)].users.push_back(id);
      ++id;
    }
  }

  Routine finish() && {
    for (const int last = std::ranges::max(stages_); stage_ <= last; ++stage_) {
      if (stage_ > 0) push({Code::next_stage});
      for (begin_stage(); !ready_.empty();) issue(take_best());
    }
    return std::move(out_);
  }

 private:
  using Code = Routine::Code;
  using Id = Routine::Id;
  using Instruction = Routine::Instruction;

  /// Of sixteen, since loads need some too.
  static constexpr int kRegisters = 11;
  static constexpr int kPerCycle = 3;
  /// What has been loaded is used again only within so many instructions.
  static constexpr int kReach = 6;
  static constexpr std::size_t kMostCandidates = 24;

  struct Value {
    std::vector<Id> users;
    std::optional<Instruction> home;  ///< What loads it, if it is in memory.
    bool held = false;                ///< Whether it is in a register until its last use.
    Id place = 0;                     ///< In the new code.
    int uses = 0;                     ///< That are left in this stage.
    int waits = 0;                    ///< For operands.
    int used_at = 0;
    int ready_at = 0;
  };

  void begin_stage() {
    for (Value& value : values_) value.used_at = -kReach - 1;
    for (std::size_t id = 0; id < code_.size(); ++id) {
      if (stages_[id] != stage_ || code_[id].arity() == 0) continue;
      for (int k = 0; k < code_[id].arity(); ++k) {
        Value& operand = values_[code_[id].operand(k)];
        ++operand.uses;
        if (!operand.home) ++values_[id].waits;
      }
      if (values_[id].waits == 0) ready_.push_back(id);
    }
  }

  int start_of(Id id) const {
    int start = issued_;
    for (int k = 0; k < code_[id].arity(); ++k)
      start = std::max(start, values_[code_[id].operand(k)].ready_at);
    return start;
  }

  bool needs_a_register(Id id) const {
    for (int k = 0; k < code_[id].arity(); ++k) {
      const Value& operand = values_[code_[id].operand(k)];
      if (operand.held && operand.uses == 1) return false;
    }
    return values_[id].uses > 0;
  }

  Id take_best() {
    const auto cost = [&](Id id) {
      const bool spills = !out_.alone && held_ >= kRegisters && needs_a_register(id);
      return spills ? std::numeric_limits<int>::max() : start_of(id);
    };
    const auto best =
        std::ranges::min_element(ready_ | std::views::take(kMostCandidates), {}, cost);
    const Id id = *best;
    ready_.erase(best);
    return id;
  }

  void issue(Id id) {
    Instruction one = code_[id];
    Value& value = values_[id];
    value.ready_at = start_of(id) + kPerCycle * one.latency();
    for (int k = 0; k < one.arity(); ++k) one.operand(k) = use(values_[one.operand(k)]);
    if (one.code == Code::keep && readers_[one.c]) hold(values_[*readers_[one.c]]);
    value.place = push(one);
    value.used_at = issued_++;
    hold(value);
    for (const Id user : value.users) {
      if (stages_[user] > stage_) put_in_memory(value);
      else if (--values_[user].waits == 0)
        ready_.insert(std::ranges::lower_bound(ready_, user), user);
    }
  }

  void load(Value& value) {
    if (!value.held && issued_ - value.used_at > kReach) value.place = push(*value.home);
    value.used_at = issued_;
  }
  void hold(Value& value) {
    if (value.held || value.uses == 0) return;
    load(value);
    value.held = true;
    ++held_;
  }
  Id use(Value& value) {
    load(value);
    if (--value.uses == 0 && std::exchange(value.held, false)) --held_;
    return value.place;
  }

  void put_in_memory(Value& value) {
    if (value.home) return;
    value.home = {.code = Code::slot, .c = static_cast<Id>(out_.slots++)};
    push({.code = Code::keep, .a = value.place, .c = value.home->c});
  }

  Id push(Instruction one) {
    out_.code.push_back(one);
    return out_.code.size() - 1;
  }

  const std::vector<Instruction>& code_;
  std::vector<int> stages_;
  std::vector<Value> values_;
  std::vector<std::optional<Id>> readers_;  // of each slot
  std::vector<Id> ready_;                   // in the order of the trace
  int stage_ = 0;
  int issued_ = 0;  // instructions, which are the unit of time
  int held_ = 0;
  Routine out_;
};

}  // namespace

Routine scheduled(const Routine& routine) { return Scheduler(routine).finish(); }

}  // namespace saddle
