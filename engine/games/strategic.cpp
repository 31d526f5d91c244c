#include "engine/games/strategic.h"

namespace saddle {

StrategicGame::StrategicGame(std::shared_ptr<const PayoffTensors> tensors, bool quantum)
    : Game(slices_of(tensors->axes)),
      payoffs_(std::move(tensors)),
      quantum_(quantum),
      w_(Vector::Constant(size(), kAbsent)),
      x_(Vector::Zero(size())),
      gains_(x_),
      inner_(x_),
      outer_(x_) {
  for (const Slice player : players()) {
    spaces_.push_back(quantum ? Space::density_matrices(std::lround(std::sqrt(player.size)))
                              : Space::simplex(player.size));
  }
}

const Vector& StrategicGame::play(int player, In w) {
  const Slice own = slice(player);
  const double* scores = w.data() + own.begin;
  if (std::equal(scores, scores + own.size, w_.data() + own.begin)) return x_;
  own.of(w_) = own.of(w);
  spaces_[player]->gibbs(own.of(w_), own.of(x_));
  gains_known_ = false;
  return x_;
}

const Vector& StrategicGame::play(In w) {
  for (int i = 0; i < count(); ++i) play(i, w);
  return x_;
}

const Vector& StrategicGame::gains(In w) {
  play(w);
  if (!gains_known_) payoffs_.gains(x_, gains_);
  gains_known_ = true;
  return gains_;
}

Vector StrategicGame::scores(const Vector& x) {
  Vector w(size());
  for (int i = 0; i < count(); ++i) slice(i).of(w) = spaces_[i]->scores(slice(i).of(x));
  return w;
}

Vector StrategicGame::uniform() const {
  Vector x(size());
  for (int i = 0; i < count(); ++i) slice(i).of(x) = spaces_[i]->uniform();
  return x;
}

void StrategicGame::strategy_rate(In v, Out out) {
  for (int i = 0; i < count(); ++i) {
    spaces_[i]->gibbs_derivative(slice(i).of(x_), slice(i).of(v), slice(i).of(out));
  }
}

void StrategicGame::lift(int player, In u, Out out) {
  slice(player).of(out) = slice(player).of(u);
  spaces_[player]->centre(slice(player).of(out));
}

void StrategicGame::field(In w, Out xi) {
  gains(w);
  for (int i = 0; i < count(); ++i) lift(i, gains_, xi);
  xi = -xi;
}

void StrategicGame::player_field(int player, In w, Out xi) {
  // With two players, one's gains need only the other's strategy; a mask needs one's own.
  if (quantum_ && count() == 2) play(1 - player, w);
  else play(w);
  payoffs_.gains(player, x_, gains_);
  lift(player, gains_, xi);
  slice(player).of(xi) *= -1;
}

// J = −L·U·G, with U the derivative of the gains and G that of the Gibbs map.
void StrategicGame::jacobian_times(In v, Out out) {
  strategy_rate(v, inner_);
  payoffs_.derivative_times(x_, inner_, false, outer_);
  for (int i = 0; i < count(); ++i) lift(i, outer_, out);
  out = -out;
}

void StrategicGame::jacobian_transpose_times(In v, Out out) {
  for (int i = 0; i < count(); ++i) lift(i, v, inner_);
  payoffs_.derivative_times(x_, inner_, true, outer_);
  strategy_rate(outer_, out);
  out = -out;
}

double StrategicGame::gap(const Vector& x) {
  payoffs_.gains(x, outer_);
  return gap(x, outer_);
}

double StrategicGame::gap(const Vector& x, const Vector& gains) {
  double sum = 0;
  for (int i = 0; i < count(); ++i)
    sum += std::max(0.0, spaces_[i]->top(slice(i).of(gains)) - payoff(i, x, gains));
  return sum;
}

PolicyGame::PolicyGame(std::shared_ptr<const PayoffTensors> tensors)
    : StrategicGame(std::move(tensors), false), scratch_(size()) {}

void PolicyGame::lift(int player, In u, Out out) {
  const Slice own = slice(player);
  space(player).gibbs_derivative(own.of(played()), own.of(u), own.of(out));
}

// L itself moves with w, which adds the symmetric term ẋ∘(u − x·u) − x(ẋ·u).
void PolicyGame::subtract_curvature(In v, Out out) {
  strategy_rate(v, scratch_);
  for (const Slice own : players()) {
    const auto x = own.of(played());
    const auto u = own.of(known_gains());
    const auto rate = own.of(scratch_);
    own.of(out).array() -= rate.array() * (u.array() - x.dot(u)) - x.array() * rate.dot(u);
  }
}

void PolicyGame::jacobian_times(In v, Out out) {
  StrategicGame::jacobian_times(v, out);
  subtract_curvature(v, out);
}

void PolicyGame::jacobian_transpose_times(In v, Out out) {
  StrategicGame::jacobian_transpose_times(v, out);
  subtract_curvature(v, out);
}

void PolicyGame::loss_gradient(int player, Out out) {
  for (int i = 0; i < count(); ++i) payoffs().contract(player, i, played(), slice(i).of(scratch_));
  strategy_rate(scratch_, out);
  out = -out;
}

}  // namespace saddle
