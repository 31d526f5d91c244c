#pragma once

#include "engine/rules/run_spec.h"

namespace saddle {

/// The P in w ← w − η·P(g). What it remembers lives in the first columns of the run's memory.
template <class S>
class Optimizer {
 public:
  explicit Optimizer(OptimizerSpec spec = {})
      : descent_(spec.descent), momentum_(static_cast<S>(spec.momentum)) {}

  Index slots() const { return descent_ == Descent::plain ? 0 : descent_ == Descent::adam ? 2 : 1; }
  bool is_linear() const { return descent_ == Descent::plain || descent_ == Descent::momentum; }

  void initialise(MatrixOf<S>& memory) const {
    if (descent_ == Descent::rmsprop) memory.col(0).setOnes();
  }

  /// Replaces a slice of g by P(g). `count` numbers the updates of that slice from 1.
  void apply(Slice slice, S count, MatrixOf<S>& memory, VectorOf<S>& direction) const {
    if (descent_ == Descent::plain) return;
    auto g = slice.of(direction).array();
    auto first = slice.of(memory.col(0)).array();
    if (descent_ == Descent::momentum) {
      g = first = momentum_ * first + g;
    } else if (descent_ == Descent::rmsprop) {
      first = (S(0.9) * first + S(0.1) * g * g).max(kTiny);
      g /= (first + S(1e-10)).sqrt();
    } else {
      auto second = slice.of(memory.col(1)).array();
      first = momentum_ * first + (S(1) - momentum_) * g + kTiny;
      second = (kAdamDecay * second + (S(1) - kAdamDecay) * g * g).max(kTiny);
      g = first / bias(momentum_, count) / adam_scale(second, count);
    }
  }

  /// ∂P/∂g after the update numbered `count`, with the memory held fixed.
  void gain(Slice slice, S count, const MatrixOf<S>& memory, ViewOf<S> out) const {
    if (is_linear()) out.setOnes();
    else if (descent_ == Descent::rmsprop)
      out = (slice.of(memory.col(0)).array() + S(1e-10)).sqrt().inverse();
    else
      out = (S(1) - momentum_) / bias(momentum_, count) /
            adam_scale(slice.of(memory.col(1)).array(), count);
  }

 private:
  static constexpr S kAdamDecay = S(0.999);
  // Too small to matter. It keeps the averages of dead units from decaying into slow denormals.
  static constexpr S kTiny = S(1e-30);

  static S bias(S decay, S count) {
    return 1 - static_cast<S>(calculate<S>(Op::power, decay, count));
  }
  static auto adam_scale(const auto& second, S count) {
    return (second / bias(kAdamDecay, count)).sqrt() + S(1e-8);
  }

  Descent descent_;
  S momentum_;
};

}  // namespace saddle
