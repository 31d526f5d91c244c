#pragma once

#include "engine/formula/rule_program.h"
#include "engine/math/dense.h"
#include "engine/math/gibbs_maps.h"
#include "engine/model/game.h"
#include "engine/rules/run_spec.h"

namespace saddle {

/// Runs a rule's program on whole vectors. Where some strategies are never played, it runs as in
/// the game without them: their entries may hold anything, and enter no sum, field or product with
/// J.
template <class S>
class Machine {
 public:
  using Act = RuleProgram::Act;
  using Instruction = RuleProgram::Instruction;

  struct Inputs {
    Game<S>& game;
    const S* state;
    const S* start;
    const S* gains;
    const S* memory;  ///< Its columns, end to end. Null at the first step.
    S eta;
    S clock;
    Step first = 1;  ///< The first step's number.
  };

  Machine(const RuleFormula& formula, Index size)
      : program_(formula.program),
        size_(size),
        may_mask_(formula.keeps_masks),
        places_(program_->code.size()),
        values_(places_.size()) {
    Index used = 0;
    for (std::size_t i = 0; const Instruction& one : program_->code) {
      places_[i++] = used;
      used += !one.is_vector ? 1 : one.act <= Act::recall && !kIsTraced<S> ? 0 : size;
    }
    store_.setZero(used + 1);
    for (std::size_t i = 0; const Instruction& one : program_->code) {
      S& value = store_[places_[i++]];
      if (one.act == Act::constant) value = static_cast<S>(one.value);
    }
    tune(formula.parameters);
  }

  void tune(const auto& parameters) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Instruction& one = program_->code[i];
      if (one.act == Act::parameter) store_[places_[i]] = static_cast<S>(parameters[one.slot]);
    }
  }

  const RuleProgram& program() const { return *program_; }

  /// A vector from the last run. It may lie in that run's inputs.
  auto vector(int index) const { return VectorOf<S>::Map(values_[index], size_); }
  S entry(int index, Index k) const {
    return values_[index][program_->code[index].is_vector ? k : 0];
  }

  /// Gives the entries of the strategies that the last run found unplayed a value.
  void mask(S* entries, double value) const {
    for (Index k = 0; masked_ != nullptr && k < size_; ++k)
      entries[k] = static_cast<S>(choose(is_played(masked_[k]), entries[k], value));
  }

  void run(const Inputs& in) {
    masked_ = may_mask_ && has_masks(in.state) ? in.state : nullptr;
    for (std::size_t i = 0; const Instruction& one : program_->code) {
      S* const out = store_.data() + places_[i];
      values_[i++] = one.act <= Act::recall ? fetch(one, in, out) : (compute(one, in, out), out);
    }
  }

  /// Writes what the last run leaves to be remembered. A number fills its column.
  void remember(S* memory) {
    const std::vector<int>& sources = program_->remembered;
    // One memory may be passed on to another, so with several, all are read before any is written.
    if (sources.size() > 1) scratch_.resize(size_ * std::ssize(sources));
    for (S* to = sources.size() > 1 ? scratch_.data() : memory; const int source : sources) {
      if (program_->code[source].is_vector) VectorOf<S>::Map(to, size_) = vector(source);
      else std::fill_n(to, size_, entry(source, 0));
      to += size_;
    }
    if (sources.size() > 1) VectorOf<S>::Map(memory, scratch_.size()) = scratch_;
  }

 private:
  using Entries = Eigen::Map<VectorOf<S>>;

  /// A trace must be ready for any.
  bool has_masks(const S* state) const {
    if constexpr (kIsTraced<S>) return true;
    else return std::ranges::contains(state, state + size_, kMasked);
  }

  /// A vector with a value for each unplayed strategy. Two such can be in use at once.
  auto restricted(int index, double value, int which = 0) {
    if (masked_ == nullptr) return vector(index);
    VectorOf<S>& copy = copies_[which] = vector(index);
    mask(copy.data(), value);
    return VectorOf<S>::Map(std::as_const(copy).data(), size_);
  }

  S count_played() const {
    if (masked_ == nullptr) return static_cast<S>(static_cast<double>(size_));
    S count(0);
    for (Index k = 0; k < size_; ++k) count += static_cast<S>(choose(is_played(masked_[k]), 1, 0));
    return count;
  }

  const S* fetch(const Instruction& one, const Inputs& in, S* out) const {
    switch (one.act) {
      case Act::size: return &(*out = count_played());
      case Act::eta: return &(*out = in.eta);
      case Act::clock: return &(*out = in.clock);
      case Act::state: return in.state;
      case Act::start: return in.start;
      case Act::gains: return in.gains;
      case Act::recall: return in.memory == nullptr ? values_[one.a] : recall(one, in, out);
      default: return out;
    }
  }

  /// A trace serves the first step too, when the memory is still empty.
  const S* recall(const Instruction& one, const Inputs& in, [[maybe_unused]] S* out) const {
    const S* const column = in.memory + one.slot * size_;
    if constexpr (!kIsTraced<S>) return column;
    else {
      for (Index k = 0; k < (one.is_vector ? size_ : 1); ++k)
        out[k] = choose(in.clock <= static_cast<double>(in.first), entry(one.a, k), column[k]);
      return out;
    }
  }

  void compute(const Instruction& one, const Inputs& in, S* first) {
    Entries out(first, one.is_vector ? size_ : 1);
    if (one.refocuses) in.game.field(VectorOf<S>::Map(in.state, size_), out);
    switch (one.act) {
      case Act::entrywise: return entrywise(one, out);
      case Act::spread: return void(out.setConstant(entry(one.a, 0)));
      case Act::dot: return void(*first = dot(one.a, one.b));
      case Act::field: return field(in.game, one.a, out);
      case Act::jacobian: return in.game.jacobian_times(restricted(one.a, 0), out);
      case Act::transposed: return in.game.jacobian_transpose_times(restricted(one.a, 0), out);
      case Act::antisymmetric_transposed:
        return in.game.antisymmetric_transpose_times(restricted(one.a, 0), out);
      default:
        for (const S* const from = restricted(one.a, one.act == Act::sum ? 0 : kMasked).data();
             const Slice own : in.game.players())
          over_player(one.act, from + own.begin, own.size, first + own.begin);
    }
  }

  /// A look ahead stays within the bounds too.
  void field(Game<S>& game, int at, Entries& out) {
    if (values_[at] == masked_) return game.field(vector(at), out);
    if (!game.bounds().any()) return game.field(restricted(at, kMasked), out);
    VectorOf<S>& inside = copies_[0] = vector(at);
    game.bounds().clip(inside);
    game.field(inside, out);
  }

  // In double the order of the sum is fixed, since compiled code must round alike.
  S dot(int a, int b) {
    if constexpr (std::is_same_v<S, float>) return vector(a).dot(vector(b));
    return ordered_dot(restricted(a, 0).data(), restricted(b, 0, 1).data(), size_);
  }

  static void over_player(Act act, const S* from, Index count, S* out) {
    using std::max;
    S top = from[0];
    for (Index k = 1; k < count && act == Act::softmax; ++k) top = max(top, from[k]);
    S sum(0);
    for (Index k = 0; k < count; ++k)
      sum += out[k] =
          act == Act::softmax ? static_cast<S>(calculate<S>(Op::exp, from[k] - top, 0)) : from[k];
    for (Index k = 0; k < count; ++k) out[k] = act == Act::softmax ? out[k] / sum : sum;
  }

  void entrywise(const Instruction& one, Entries& out) const {
    switch (one.op) {
      case Op::add: return arithmetic(one, out, [](auto a, auto b) { return a + b; });
      case Op::subtract: return arithmetic(one, out, [](auto a, auto b) { return a - b; });
      case Op::multiply: return arithmetic(one, out, [](auto a, auto b) { return a * b; });
      case Op::divide: return arithmetic(one, out, [](auto a, auto b) { return a / b; });
      default:
        for (Index k = 0; k < out.size(); ++k)
          out[k] = static_cast<S>(
              calculate<S>(one.op, entry(one.a, k), entry(one.b < 0 ? one.a : one.b, k)));
    }
  }

  void arithmetic(const Instruction& one, Entries& out, const auto& apply) const {
    const S* const a = values_[one.a];
    const S* const b = values_[one.b];
    const bool whole_a = program_->code[one.a].is_vector;
    const bool whole_b = program_->code[one.b].is_vector;
    Index k = 0;
    if constexpr (std::is_floating_point_v<S>) {
      using V = Simd<S>;
      for (; k + V::kWidth <= out.size(); k += V::kWidth)
        V::store(&out[k], apply(whole_a ? V::load(a + k) : V::splat(*a),
                                whole_b ? V::load(b + k) : V::splat(*b)));
    }
    for (; k < out.size(); ++k) out[k] = apply(a[whole_a ? k : 0], b[whole_b ? k : 0]);
  }

  std::shared_ptr<const RuleProgram> program_;
  Index size_;
  bool may_mask_;
  const S* masked_ = nullptr;  // the state of the last run, if it may have unplayed strategies
  std::vector<Index> places_;  // of each instruction's value in the store
  std::vector<const S*> values_;
  VectorOf<S> store_;
  VectorOf<S> scratch_;
  std::array<VectorOf<S>, 2> copies_;
};

}  // namespace saddle
