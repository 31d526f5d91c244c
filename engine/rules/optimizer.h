#pragma once

#include "engine/rules/run_spec.h"

namespace saddle {

/// The P in w ← w − η·P(g), with each player's rate. What it remembers lives in the first columns
/// of the run's memory.
template <class S>
class Optimizer {
 public:
  explicit Optimizer(OptimizerSpec spec = {}, std::vector<PlayerSpec> players = {})
      : shared_(spec), players_(std::move(players)), slots_(players_.empty() ? slots_of(spec) : 0) {
    for (const PlayerSpec& player : players_) slots_ = std::max(slots_, slots_of(player.optimizer));
  }

  Index slots() const { return slots_; }
  bool is_identity() const { return slots_ == 0 && players_.empty(); }

  void initialise(MatrixOf<S>& memory) const {
    each_within({0, memory.rows()}, [&](const PlayerSpec& part) {
      if (part.optimizer.descent == Descent::rmsprop) part.slice.of(memory.col(0)).setOnes();
    });
  }

  /// Copies from the memory of the phase before what was there already after so many steps.
  void carry(Step steps, const MatrixOf<S>& old, MatrixOf<S>& memory) const {
    each_within({0, memory.rows()}, [&](const PlayerSpec& part) {
      for (Index slot = 0; part.optimizer.since < steps && slot < slots_of(part.optimizer); ++slot)
        std::copy_n(&old(part.slice.begin, slot), part.slice.size, &memory(part.slice.begin, slot));
    });
  }
  /// The steps before the first player's memory begins.
  Step first_since() const { return (players_.empty() ? shared_ : players_[0].optimizer).since; }

  /// Replaces some players' slice of g by P(g). `count` is the step's number, with any repeats
  /// since the memory began.
  void apply(Slice slice, S count, MatrixOf<S>& memory, VectorOf<S>& direction) const {
    each_within(slice, [&](const PlayerSpec& part) {
      if (part.optimizer.descent != Descent::plain)
        transform(part, age(part, count), memory, direction);
      if (part.rate != 1) part.slice.of(direction) *= static_cast<S>(part.rate);
    });
  }

  /// One player's ∂P/∂g after the update numbered `count`, with the memory held fixed.
  void gain(Slice slice, S count, const MatrixOf<S>& memory, ViewOf<S> out) const {
    each_within(slice, [&](const PlayerSpec& part) {
      const auto rate = static_cast<S>(part.rate);
      const auto momentum = static_cast<S>(part.optimizer.momentum);
      if (part.optimizer.descent <= Descent::momentum) out.setConstant(rate);
      else if (part.optimizer.descent == Descent::rmsprop)
        out = rate * (slice.of(memory.col(0)).array() + S(1e-10)).sqrt().inverse();
      else
        out = rate * (S(1) - momentum) / bias(momentum, age(part, count)) /
              adam_scale(slice.of(memory.col(1)).array(), age(part, count));
    });
  }

 private:
  static constexpr S kAdamDecay = S(0.999);
  // Too small to matter. It keeps the averages of dead units from decaying into slow denormals.
  static constexpr S kTiny = S(1e-30);

  static Index slots_of(OptimizerSpec spec) {
    return spec.descent == Descent::plain ? 0 : spec.descent == Descent::adam ? 2 : 1;
  }

  static S age(const PlayerSpec& part, S count) {
    return count - static_cast<S>(static_cast<double>(part.optimizer.since));
  }

  void each_within(Slice slice, const auto& work) const {
    const PlayerSpec all{slice, 1, shared_};
    for (const PlayerSpec& part : players_.empty() ? std::span(&all, 1) : players_) {
      if (part.slice.begin >= slice.begin && part.slice.end() <= slice.end()) work(part);
    }
  }

  static void transform(const PlayerSpec& part, S count, MatrixOf<S>& memory,
                        VectorOf<S>& direction) {
    const auto momentum = static_cast<S>(part.optimizer.momentum);
    auto g = part.slice.of(direction).array();
    auto first = part.slice.of(memory.col(0)).array();
    if (part.optimizer.descent == Descent::momentum) {
      g = first = momentum * first + g;
    } else if (part.optimizer.descent == Descent::rmsprop) {
      first = (S(0.9) * first + S(0.1) * g * g).max(kTiny);
      g /= (first + S(1e-10)).sqrt();
    } else {
      auto second = part.slice.of(memory.col(1)).array();
      first = momentum * first + (S(1) - momentum) * g + kTiny;
      second = (kAdamDecay * second + (S(1) - kAdamDecay) * g * g).max(kTiny);
      g = first / bias(momentum, count) / adam_scale(second, count);
    }
  }

  static S bias(S decay, S count) {
    return 1 - static_cast<S>(calculate<S>(Op::power, decay, count));
  }
  static auto adam_scale(const auto& second, S count) {
    return (second / bias(kAdamDecay, count)).sqrt() + S(1e-8);
  }

  OptimizerSpec shared_;
  std::vector<PlayerSpec> players_;
  Index slots_;
};

}  // namespace saddle
