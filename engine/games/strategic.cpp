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
  double* kept = w_.data() + own.begin;
  bool same = true;
  for (Index i = 0; i < own.size; ++i) same &= std::exchange(kept[i], scores[i]) == scores[i];
  if (same) return x_;
  spaces_[player]->gibbs(kept, x_.data() + own.begin);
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
  for (int i = 0; i < count(); ++i)
    spaces_[i]->gibbs_derivative(v.data() + slice(i).begin, out.data() + slice(i).begin);
}

void StrategicGame::lower(int player, const double* u, double* out) {
  spaces_[player]->descent(u + slice(player).begin, out + slice(player).begin);
}

void StrategicGame::field(In w, Out xi) {
  gains(w);
  for (int i = 0; i < count(); ++i) lower(i, gains_.data(), xi.data());
}

void StrategicGame::player_field(int player, In w, Out xi) {
  // With two players, one's gains need only the other's strategy; a mask needs one's own.
  if (quantum_ && count() == 2) play(1 - player, w);
  else play(w);
  payoffs_.gains(player, x_, outer_);
  lower(player, outer_.data(), xi.data());
}

// J = L·U·G, with U the derivative of the gains and G that of the Gibbs map.
void StrategicGame::jacobian_times(In v, Out out) {
  strategy_rate(v, inner_);
  payoffs_.derivative_times(x_, inner_, false, outer_);
  for (int i = 0; i < count(); ++i) lower(i, outer_.data(), out.data());
}

void StrategicGame::jacobian_transpose_times(In v, Out out) {
  for (int i = 0; i < count(); ++i) lower(i, v.data(), inner_.data());
  payoffs_.derivative_times(x_, inner_, true, outer_);
  strategy_rate(outer_, out);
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

void PolicyGame::lower(int player, const double* u, double* out) {
  const Slice own = slice(player);
  space(player).gibbs_derivative(u + own.begin, out + own.begin);
  for (Index i = own.begin; i < own.end(); ++i) out[i] = -out[i];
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
