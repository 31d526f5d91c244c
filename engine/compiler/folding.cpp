#include "engine/compiler/folding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <optional>
#include <ranges>

namespace saddle {
namespace {

using Id = Routine::Id;
using Instruction = Routine::Instruction;

/// Pairs instructions whose whole expressions have one shape. Neither can then depend on the other.
class Folder {
 public:
  explicit Folder(const Routine& routine)
      : code_(routine.code),
        out_{routine},
        partners_(code_.size()),
        homes_(code_.size()),
        riders_(routine.slots),
        hosts_(routine.slots),
        kept_(routine.slots) {
    out_.routine.code.clear();
    for (const Instruction& one : code_) {
      if (one.code == Code::keep) kept_[one.c] = one.a;
    }
    find_partners();
    for (std::size_t i = 0; i < code_.size(); ++i) seat_riders(i);
  }

  Folded fold() {
    std::vector<Instruction> keeps;
    // A shape comes after those of its operands, so `home_of` never goes deep.
    for (const Id id : alike_ | std::views::join) home_of(id);
    for (std::size_t i = 0; i < code_.size(); ++i) {
      const auto [code, a, b, slot] = code_[i];
      if (code != Code::keep) home_of(i);
      else if (!hosts_[slot] || hosts_[slot] == slot)
        keeps.push_back(
            {code, lanes_of(a, riders_[slot] ? kept_[*riders_[slot]] : std::nullopt), 0, slot});
    }
    out_.routine.code.append_range(keeps);
    return out_;
  }

 private:
  using Code = Routine::Code;
  using Maybe = std::optional<Id>;
  /// Where a value lies in the folded code.
  struct Home {
    Id value;
    int lane;
  };

  // Players are traced one after another, so the first half of a shape goes with the second half.
  void find_partners() {
    std::map<std::array<int, 4>, int> known;
    std::vector<int> shapes;
    alike_.resize(code_.size());
    for (Instruction& one : code_) {
      if ((one.code == Code::add || one.code == Code::multiply) && shapes[one.a] > shapes[one.b])
        std::swap(one.a, one.b);
      std::array<int, 4> key{std::to_underlying(one.code), one.code == Code::slot && kept_[one.c]};
      for (int k = 0; k < one.arity(); ++k) key[k + 1] = shapes[one.operand(k)];
      const int shape = known.try_emplace(key, known.size()).first->second;
      if (one.arity() > 0 && one.code != Code::keep && one.code != Code::log &&
          one.code != Code::call)
        alike_[shape].push_back(shapes.size());
      shapes.push_back(shape);
    }
    for (const std::vector<Id>& alike : alike_) {
      for (std::size_t k = 0, half = alike.size() / 2; k < half && alike.size() % 2 == 0; ++k) {
        partners_[alike[k]] = alike[k + half];
        partners_[alike[k + half]] = alike[k];
      }
    }
  }

  /// Where a pair reads two slots, they become twins if they are still free.
  void seat_riders(Id first) {
    for (int k = 0; partners_[first] > first && k < code_[first].arity(); ++k) {
      const Instruction& host = code_[code_[first].operand(k)];
      const Instruction& rider = code_[code_[*partners_[first]].operand(k)];
      const auto is_free = [&](Id slot) { return !riders_[slot] && !hosts_[slot]; };
      if (host.code != Code::slot || !is_free(host.c) || !is_free(rider.c)) continue;
      riders_[host.c] = rider.c;
      hosts_[rider.c] = host.c;
      out_.twins.emplace_back(host.c, rider.c);
    }
  }

  Id share(Instruction one) {
    const auto [entry, added] =
        shared_.try_emplace(std::bit_cast<std::uint64_t>(one), out_.routine.code.size());
    if (added) out_.routine.code.push_back(one);
    return entry->second;
  }

  Home home_of(Id id) {
    if (homes_[id]) return *homes_[id];
    Instruction one = code_[std::min(id, partners_[id].value_or(id))];
    if (one.code == Code::slot && hosts_[one.c].value_or(one.c) != one.c)
      return {share({.code = Code::slot, .c = *hosts_[one.c]}), 1};
    const Maybe second = partners_[id] ? Maybe(std::max(id, *partners_[id])) : std::nullopt;
    for (int k = 0; k < one.arity(); ++k)
      one.operand(k) =
          lanes_of(one.operand(k), second ? Maybe(code_[*second].operand(k)) : std::nullopt);
    return *(homes_[id] = Home{share(one), second == id ? 1 : 0});
  }

  /// A value that has the first in its first lane, and the second, if there is one, in its other.
  Id lanes_of(Id first, Maybe second) {
    const Home a = home_of(first);
    const bool doubled = second == first && code_[first].code == Code::slot &&
                         riders_[code_[first].c] == code_[first].c;
    const Home b = second && !doubled ? home_of(*second) : Home{a.value, 1};
    if (a.value == b.value && a.lane == 0 && b.lane == 1) return a.value;
    return share({Code::mix, a.value, b.value, static_cast<Id>(a.lane + 2 * b.lane)});
  }

  std::vector<Instruction> code_;
  Folded out_;
  std::vector<std::vector<Id>> alike_;  // the arithmetic instructions of each shape
  std::vector<Maybe> partners_;
  std::vector<std::optional<Home>> homes_;
  std::vector<Maybe> riders_;  // for each slot, the one in its spare lane
  std::vector<Maybe> hosts_;   // and the one in whose lane it rides
  std::vector<Maybe> kept_;    // and the value that goes into it
  std::map<std::uint64_t, Id> shared_;
};

std::ptrdiff_t work_in(const Routine& routine) {
  return std::ranges::count_if(routine.code,
                               [](const Instruction& one) { return one.arity() > 0; });
}

}  // namespace

// Short code waits on its longest chain, which mixing lanes would only lengthen.
Folded folded(const Routine& routine) {
  if (!routine.alone || work_in(routine) < 100) return {routine};
  Folded other = Folder(routine).fold();
  return 10 * work_in(other.routine) < 8 * work_in(routine) ? other : Folded{routine};
}

}  // namespace saddle
