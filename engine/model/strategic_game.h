#pragma once

#include "engine/math/space.h"
#include "engine/model/game.h"
#include "engine/model/payoffs.h"
#include "engine/model/scoring.h"

namespace saddle {

/// A matrix, population or quantum game. The variables are scores, which a mirror map turns into
/// strategies, and ξ is minus the centred gains. So descent here is MWU or MMWU.
class StrategicGame : public Game<double> {
 public:
  StrategicGame(std::shared_ptr<const PayoffTensors> tensors, bool quantum, Scoring scoring = {});

  void field(In w, Out xi) override;
  void player_field(int player, In w, Out xi) override;
  void jacobian_times(In v, Out out) override;
  void jacobian_transpose_times(In v, Out out) override;
  ConstView strategies(In w) override { return play(w); }
  double squared_residual(In w) override { return std::pow(gap(x_, gains(w)), 2); }
  std::unique_ptr<Game<Traced>> traced(Trace& trace) override;

  /// The strategies at w. Only players whose scores changed since the last call cost anything.
  const Vector& play(In w);
  const Vector& play(int player, In w);
  const Vector& played() const { return x_; }
  /// Everybody's gains at w, likewise kept until w changes.
  const Vector& gains(In w) final;
  Vector scores(const Vector& x);
  Vector uniform() const;
  /// How the strategies last played move when the scores move by v.
  void strategy_rate(In v, Out out);

  /// The sum over players of what a best response to x would gain.
  double gap(const Vector& x);
  double gap(const Vector& x, const Vector& gains);
  double payoff(int player, const Vector& x, const Vector& gains) const {
    return slice(player).of(x).dot(slice(player).of(gains));
  }

  /// Adds exploration's T·v, centred, to everybody's slice.
  void add_exploration(In v, Out out);

  const Scoring& scoring() const { return scoring_; }
  bool quantum() const { return quantum_; }
  int count() const { return static_cast<int>(spaces_.size()); }
  Slice slice(int player) const { return players()[player]; }
  Space& space(int player) { return *spaces_[player]; }
  Payoffs& payoffs() { return payoffs_; }

 protected:
  /// The symmetric map L in ξ = L·gains, applied to one player's slice.
  virtual void lower(int player, const double* u, double* out);
  const Vector& known_gains() const { return gains_; }

 private:
  /// Calls `work` with a type that every player's space has. On a few numbers a virtual call costs
  /// as much as the arithmetic, so the steps of qubits and simplices are compiled for their types.
  void with_space_type(const auto& work);
  void add_exploration(int player, In v, Out out);
  template <class Type>
  void update_strategy(int player, const double* w);
  template <class Type>
  void update_gains(const double* w);

  Payoffs payoffs_;
  bool quantum_;
  bool qubits_;
  Scoring scoring_;
  std::vector<std::unique_ptr<Space>> spaces_;
  Vector w_;
  Vector x_;
  Vector gains_;
  Vector inner_;
  Vector outer_;
  Vector pull_;
  bool gains_known_ = false;
};

/// The same game with each player following the gradient of its payoff in its logits:
/// ξ = −x∘(u − x·u).
class PolicyGame final : public StrategicGame {
 public:
  explicit PolicyGame(std::shared_ptr<const PayoffTensors> tensors, double exploration = 0);

  void field(In w, Out xi) override;
  void jacobian_times(In v, Out out) override;
  void jacobian_transpose_times(In v, Out out) override;
  void loss_gradient(int player, Out out) override;
  std::unique_ptr<Game<Traced>> traced(Trace& /*trace*/) override { return nullptr; }

 private:
  void lower(int player, const double* u, double* out) override;
  void subtract_curvature(In v, Out out);

  Vector scratch_;
};

}  // namespace saddle
