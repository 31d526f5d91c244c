#include "engine/compiler/scheduler.h"

#include <algorithm>
#include <numeric>

namespace saddle {

namespace {

/// About how many cycles pass before a result can be used.
int latency_of(Routine::Code code) {
  using enum Routine::Code;
  switch (code) {
    case slot:
    case fed: return 0;
    case add:
    case subtract:
    case multiply:
    case choose: return 3;
    case divide: return 13;
    case sqrt: return 20;
    default: return 1;
  }
}

}  // namespace

// Each instruction in turn takes the first cycle at which its operands are ready and there is room.
Routine scheduled(Routine routine) {
  constexpr int per_cycle = 3;
  const std::vector<Routine::Instruction> code = routine.code;
  std::vector<int> cycles(code.size());
  std::vector<int> taken;
  for (std::size_t i = 0; i < code.size(); ++i) {
    int& cycle = cycles[i];
    if (code[i].arity() == 0) continue;
    cycle = 1;
    for (int k = 0; k < code[i].arity(); ++k) {
      const Routine::Id operand = code[i].operand(k);
      cycle = std::max(cycle, cycles[operand] + latency_of(code[operand].code));
    }
    while (cycle < std::ssize(taken) && taken[cycle] == per_cycle) ++cycle;
    taken.resize(std::max<std::size_t>(taken.size(), cycle + 1));
    ++taken[cycle];
    if (code[i].code == Routine::Code::keep) cycle = 1 << 30;
  }

  std::vector<Routine::Id> order(code.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Routine::Id id) { return std::pair(cycles[id], id); });
  std::vector<Routine::Id> renumbered(code.size());
  for (Routine::Id place = 0; const Routine::Id id : order) {
    routine.code[place] = code[id].renumbered(renumbered);
    renumbered[id] = place++;
  }
  return routine;
}

}  // namespace saddle
