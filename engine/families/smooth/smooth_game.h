#pragma once

#include "engine/families/smooth/loss_tape.h"
#include "engine/model/game.h"

namespace saddle {

/// A differentiable game typed as formulas. ξ stacks each player's gradient of its own loss, and is
/// NaN outside the losses' domain.
template <class S>
class TapedGame : public Game<S> {
 public:
  using typename Game<S>::In;
  using typename Game<S>::Out;

  TapedGame(std::vector<Slice> players, Bounds bounds, std::shared_ptr<LossTape> tape,
            Trace* trace = nullptr)
      : Game<S>(std::move(players), std::move(bounds)), tape_(std::move(tape)), values_(trace) {
    values_.follow(tape_->tape);
  }

  void field(In w, Out xi) final { run(tape_->field, tape_->w, w, xi.data()); }
  void player_field(int player, In w, Out xi) final {
    run(tape_->own_field(player), tape_->w, w, xi.data() + this->players()[player].begin);
  }
  void jacobian_times(In v, Out out) final { run(tape_->forward(), tape_->v, v, out.data()); }
  void jacobian_transpose_times(In v, Out out) final {
    run(tape_->transposed(), tape_->v, v, out.data());
  }
  void antisymmetric_transpose_times(In v, Out out) final {
    run(tape_->antisymmetric(), tape_->v, v, out.data());
  }
  void loss_gradient(int player, Out out) final { run(tape_->gradient(player), out.data()); }
  void losses(In w, Out out) final { run(tape_->losses, tape_->w, w, out.data()); }

  /// It leaves out what only presses on a bound.
  S squared_residual(In w) final {
    rate_.resize(w.size());
    field(w, rate_);
    this->bounds().template slide<S>(w, rate_ = -rate_);
    return ordered_dot(rate_.data(), rate_.data(), rate_.size());
  }

 protected:
  void run(const Tape::Program& program, S* out) {
    values_.follow(tape_->tape);
    values_.run(program, out);
  }
  void run(const Tape::Program& program, const Tape::Ids& inputs, In given, S* out) {
    values_.set(inputs, given);
    run(program, out);
  }

  std::shared_ptr<LossTape> tape_;
  Tape::Values<S> values_;

 private:
  VectorOf<S> rate_;
};

class SmoothGame final : public TapedGame<double> {
 public:
  /// In a `soft` game each kink is rounded off, over the width that `soften` sets.
  explicit SmoothGame(const SmoothLosses& spec, bool soft = false);

  std::unique_ptr<Game<Traced>> traced(Trace& trace) override;

  bool uses(const std::string& parameter) const { return tape_->tape.uses(parameter); }
  /// The game at other values of the parameters in its losses, unless it must be built anew for
  /// those.
  std::optional<SmoothGame> with(const Parameters& parameters) const;
  /// What a kernel of the game that it was made from needs, to run this one.
  std::span<const double> dials() {
    values_.follow(tape_->tape);
    return values_.all();
  }

  bool has_kinks() const { return tape_->tape.has_kinks(); }
  void soften(double width) { values_.set(tape_->softness, Vector::Constant(1, width)); }
  /// Whether the last field was far along the tail of an exponential.
  bool saturated() const { return values_.saturated(tape_->field); }
  /// The Hessian of one player's loss in all variables.
  Matrix loss_hessian(int player);
};

}  // namespace saddle
