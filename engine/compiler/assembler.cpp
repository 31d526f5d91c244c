#include "engine/compiler/assembler.h"

#include <string_view>
#include <utility>

namespace saddle {
namespace {

// From the binary format of the WebAssembly 2.0 specification.
namespace wasm {
enum Type : std::uint8_t {
  i32 = 0x7f,
  f64 = 0x7c,
  v128 = 0x7b,
  funcref = 0x70,
  func = 0x60,
  none = 0x40
};
enum Section : std::uint8_t { types = 1, imports = 2, functions = 3, exports = 7, bodies = 10 };
enum Plain : std::uint8_t {
  loop = 0x03,
  end = 0x0b,
  br_if = 0x0d,
  call_indirect = 0x11,
  local_get = 0x20,
  local_set = 0x21,
  i32_const = 0x41,
  i32_add = 0x6a,
  i32_mul = 0x6c,
  simd = 0xfd,
};
/// These follow the prefix `simd`. Where they have a shape it is f64x2, but for the shift's i64x2.
enum Simd : std::uint8_t {
  load = 0x00,
  store = 0x0b,
  shuffle = 0x0d,
  splat = 0x14,
  extract_lane = 0x21,
  replace_lane = 0x22,
  ne = 0x48,
  lt = 0x49,
  le = 0x4b,
  bit_and = 0x4e,
  bitselect = 0x52,
  shl = 0xcb,
  abs = 0xec,
  neg = 0xed,
  sqrt = 0xef,
  add = 0xf0,
  sub = 0xf1,
  mul = 0xf2,
  div = 0xf3,
  pmin = 0xf6,
  pmax = 0xf7,
};
}  // namespace wasm

class Binary {
 public:
  std::vector<std::uint8_t> bytes;

  void raw(std::initializer_list<std::uint8_t> some) { bytes.append_range(some); }
  /// In LEB128.
  void number(std::size_t value) {
    for (; value > 127; value >>= 7) bytes.push_back(value | 0x80);
    bytes.push_back(value);
  }
  /// Pushes an i32, which is written in the signed form.
  void constant(std::intptr_t value) {
    raw({wasm::i32_const});
    for (; value < -64 || value > 63; value >>= 7) bytes.push_back(value | 0x80);
    bytes.push_back(value & 0x7f);
  }
  void sized(const auto& contents) {
    number(contents.size());
    bytes.append_range(contents);
  }
  void name(std::string_view text) { sized(text); }
  void section(wasm::Section id, const std::vector<std::uint8_t>& contents) {
    raw({id});
    sized(contents);
  }
  void plain(wasm::Plain op, std::size_t immediate) {
    raw({op});
    number(immediate);
  }
  void simd(wasm::Simd op) { plain(wasm::simd, op); }
};

wasm::Simd opcode_of(Routine::Code code) {
  using enum Routine::Code;
  switch (code) {
    case negate: return wasm::neg;
    case abs: return wasm::abs;
    case sqrt: return wasm::sqrt;
    case power_of_two: return wasm::shl;
    case add: return wasm::add;
    case subtract: return wasm::sub;
    case multiply: return wasm::mul;
    case divide: return wasm::div;
    case min: return wasm::pmin;
    case max: return wasm::pmax;
    case less: return wasm::lt;
    case at_most: return wasm::le;
    case unequal: return wasm::ne;
    case mix: return wasm::shuffle;
    case only_if: return wasm::bit_and;
    case choose: return wasm::bitselect;
    default: std::unreachable();
  }
}

/// Writes the function. One run is bound by the latency of its chain of operations. So many runs
/// take each stage of a step in turn, and the processor overlaps their chains.
class LoopWriter : private Binary {
 public:
  explicit LoopWriter(const Routine& routine)
      : routine_(routine),
        code_(routine.code),
        last_uses_(code_.size()),
        locals_(code_.size()),
        held_(routine.slots) {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      for (int k = 0; k < code_[i].arity(); ++k) last_uses_[code_[i].operand(k)] = i;
    }
  }

  std::vector<std::uint8_t> body() {
    if (routine_.alone) loop_alone();
    else loop_in_turn();
    Binary whole;
    whole.raw({2, kFirstValue - kOwnSlots, wasm::i32});
    whole.number(next_local_ - kFirstValue);
    whole.raw({wasm::v128});
    whole.bytes.append_range(bytes);
    whole.raw({wasm::end});
    return whole.bytes;
  }

 private:
  using Code = Routine::Code;
  using Instruction = Routine::Instruction;
  /// The parameters of a `Loop`, and then its own whole numbers.
  enum Local : std::uint8_t {
    kSlots,
    kPairs,
    kSteps,
    kStream,
    kOwnSlots,
    kOwnStream,
    kStride,
    kPairsLeft,
    kFirstValue
  };
  static constexpr int kPairBytes = 16;

  Index stream_bytes() const { return kPairBytes * (routine_.feeds + routine_.logs); }

  void loop_in_turn() {
    constant(stream_bytes());
    raw({wasm::local_get, kSteps, wasm::i32_mul, wasm::local_set, kStride, wasm::loop, wasm::none});
    begin_stage();
    step();
    end_stage();
    increase(kStream, stream_bytes());
    count_down(kSteps);
  }

  void begin_stage() {
    copy(kSlots, kOwnSlots);
    copy(kStream, kOwnStream);
    copy(kPairs, kPairsLeft);
    raw({wasm::loop, wasm::none});
  }
  void end_stage() {
    increase(kOwnSlots, kPairBytes * routine_.slots);
    raw({wasm::local_get, kOwnStream, wasm::local_get, kStride, wasm::i32_add, wasm::local_set,
         kOwnStream});
    count_down(kPairsLeft);
  }

  void loop_alone() {
    copy(kSlots, kOwnSlots);
    copy(kStream, kOwnStream);
    for (const Instruction& one : code_) {
      if (one.code != Code::keep) continue;
      load(kOwnSlots, one.c);
      plain(wasm::local_set, held_[one.c] = next_local_++);
    }
    raw({wasm::loop, wasm::none});
    step();
    increase(kOwnStream, stream_bytes());
    count_down(kSteps);
    for (const Instruction& one : code_) {
      if (one.code == Code::keep) store(kOwnSlots, one.c, held_[one.c]);
    }
  }

  void step() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      const Instruction& one = code_[i];
      if (one.code == Code::next_stage) {
        end_stage();
        begin_stage();
      } else if (one.code == Code::log) {
        store(kOwnStream, one.c, locals_[one.a]);
      } else if (one.code != Code::keep) {
        compute(one);
        set_local(i);
      } else if (routine_.alone) {
        get(one.a);
        plain(wasm::local_set, held_[one.c]);
      } else {
        store(kOwnSlots, one.c, locals_[one.a]);
      }
      free_operands(i);
    }
  }

  void compute(const Instruction& one) {
    if (one.code == Code::fed) return load(kOwnStream, one.c);
    if (one.code == Code::slot)
      return routine_.alone && held_[one.c] != 0 ? plain(wasm::local_get, held_[one.c])
                                                 : load(kOwnSlots, one.c);
    if (one.code == Code::call) return call(one);
    for (int k = 0; k < one.arity(); ++k) get(one.operand(k));
    if (one.code == Code::power_of_two) constant(52);
    simd(opcode_of(one.code));
    for (int byte = 0; byte < kPairBytes && one.code == Code::mix; ++byte)
      number(byte % 8 + (byte < 8 ? 8 * (one.c & 1) : kPairBytes + 8 * (one.c >> 1)));
  }

  void set_local(std::size_t index) {
    if (free_.empty()) free_.push_back(next_local_++);
    plain(wasm::local_set, locals_[index] = free_.back());
    free_.pop_back();
  }
  /// Locals are used again, since each costs time on every call until the code is optimised.
  void free_operands(std::size_t index) {
    for (int k = 0; k < code_[index].arity(); ++k) {
      const Routine::Id operand = code_[index].operand(k);
      if (locals_[operand] != 0 && last_uses_[operand] == index)
        free_.push_back(std::exchange(locals_[operand], 0));
    }
  }

  /// In WebAssembly a pointer to a function is its index in the table.
  void call(const Instruction& one) {
    for (int lane = 0; lane < (routine_.alone ? 1 : 2); ++lane) {
      for (const Routine::Id operand : {one.a, one.b}) {
        get(operand);
        simd(wasm::extract_lane);
        number(lane);
      }
      constant(reinterpret_cast<std::intptr_t>(routine_.functions[one.c]));
      raw({wasm::call_indirect, 1, 0});
      simd(lane == 0 ? wasm::splat : wasm::replace_lane);
      if (lane > 0) number(lane);
    }
  }

  void get(Routine::Id id) { plain(wasm::local_get, locals_[id]); }
  void load(Local base, int entry) {
    plain(wasm::local_get, base);
    access(wasm::load, entry);
  }
  void store(Local base, int entry, int local) {
    plain(wasm::local_get, base);
    plain(wasm::local_get, local);
    access(wasm::store, entry);
  }
  void access(wasm::Simd op, int entry) {
    simd(op);
    raw({3});  // aligned to 2³ bytes
    number(kPairBytes * entry);
  }
  void copy(Local from, Local to) { raw({wasm::local_get, from, wasm::local_set, to}); }
  void increase(Local local, Index amount) {
    plain(wasm::local_get, local);
    constant(amount);
    raw({wasm::i32_add, wasm::local_set, local});
  }
  /// Ends a loop, which goes round again until a counter is 0.
  void count_down(Local counter) {
    increase(counter, -1);
    raw({wasm::local_get, counter, wasm::br_if, 0, wasm::end});
  }

  const Routine& routine_;
  const std::vector<Instruction>& code_;
  std::vector<std::size_t> last_uses_;
  std::vector<int> locals_;  // of each instruction's value
  std::vector<int> held_;    // the local that stands for each slot, or 0
  std::vector<int> free_;
  int next_local_ = kFirstValue;
};

std::vector<std::uint8_t> imports() {
  Binary list{{2}};
  list.name("host");
  list.name("memory");
  list.raw({2, 0, 0});  // a memory of any size
  list.name("host");
  list.name("table");
  list.raw({1, wasm::funcref, 0, 0});  // and a table
  return list.bytes;
}

}  // namespace

std::vector<std::uint8_t> assemble(const Routine& routine) {
  using enum wasm::Type;
  Binary module{{0, 'a', 's', 'm', 1, 0, 0, 0}};
  // The types of a Loop, and of a Function.
  module.section(wasm::types, {2, func, 4, i32, i32, i32, i32, 0, func, 2, f64, f64, 1, f64});
  module.section(wasm::imports, imports());
  module.section(wasm::functions, {1, 0});
  module.section(wasm::exports, {1, 4, 'l', 'o', 'o', 'p', 0, 0});
  Binary bodies{{1}};
  bodies.sized(LoopWriter(routine).body());
  module.section(wasm::bodies, bodies.bytes);
  return module.bytes;
}

}  // namespace saddle
