#pragma once

#include <optional>

#include "engine/formula/tape.h"
#include "engine/model/game.h"

namespace saddle {

struct SmoothLosses {
  struct Player {
    std::vector<std::string> variables;
    Formula loss;
  };
  struct Definition {
    std::string name;
    Formula formula;
  };
  std::vector<Player> players;
  Parameters parameters;
  /// Each uses only those before it.
  std::vector<Definition> definitions;
  Bounds bounds;

  std::vector<Slice> slices() const;
  std::vector<std::string> variables() const;
  std::vector<Definition> used_definitions() const;
};

/// A differentiable game typed as formulas. ξ stacks each player's gradient of its own loss, and is
/// NaN outside the losses' domain.
class SmoothGame final : public Game<double> {
 public:
  /// In a `soft` game each kink is rounded off, over the width that `soften` sets.
  explicit SmoothGame(const SmoothLosses& spec, bool soft = false);

  void field(In w, Out xi) override;
  void player_field(int player, In w, Out xi) override;
  void jacobian_times(In v, Out out) override;
  void jacobian_transpose_times(In v, Out out) override;
  void antisymmetric_transpose_times(In v, Out out) override;
  void loss_gradient(int player, Out out) override;

  /// Each player's loss. No product may follow until `field` is called again.
  void losses(In w, Out out);
  bool has_kinks() const { return tape_.has_kinks(); }
  void soften(double width) { tape_.set(softness_, Vector::Constant(1, width)); }
  /// Whether the last field was far along the tail of an exponential.
  bool saturated() const { return tape_.saturated(field_); }
  /// The Hessian of one player's loss in all variables.
  Matrix loss_hessian(int player);

 private:
  using Lazy = std::optional<Tape::Program>;

  /// Runs code that is derived on first use, so that a rule pays only for what it asks of the game.
  void run(Lazy& program, const auto& derive, Out out);
  Tape::Ids gradient(int player, const Tape::Ids& variables);
  Tape::Ids forward_product();
  Tape::Ids antisymmetric_product();
  Tape::Ids transposed_product() { return tape_.pull_back(field_.outputs, v_, w_); }

  Tape tape_;
  Tape::Ids w_;
  Tape::Ids v_;
  Tape::Ids softness_;
  Tape::Program losses_;
  Tape::Program field_;
  std::vector<Lazy> own_fields_;
  Lazy forward_;
  Lazy transposed_;
  Lazy antisymmetric_;
  std::vector<Lazy> gradients_;
  std::vector<Lazy> hessians_;
};

}  // namespace saddle
