#include "engine/model/strategic_game.h"

#include "engine/math/qubit.h"
#include "engine/math/regularised_space.h"
#include "engine/math/simplex.h"
#include "engine/model/traced_scores.h"

namespace saddle {

StrategicGame::StrategicGame(std::shared_ptr<const PayoffTensors> tensors, bool quantum,
                             Scoring scoring)
    : Game(slices_of(tensors->axes)),
      payoffs_(std::move(tensors)),
      quantum_(quantum),
      qubits_(quantum && std::ranges::all_of(players(), [](Slice own) { return own.size == 4; })),
      scoring_(scoring),
      w_(Vector::Constant(size(), kAbsent)),
      x_(Vector::Zero(size())),
      gains_(x_),
      inner_(x_),
      outer_(x_),
      pull_(x_) {
  for (const Slice player : players()) {
    spaces_.push_back(regularised(quantum
                                      ? Space::density_matrices(std::lround(std::sqrt(player.size)))
                                      : Space::simplex(player.size),
                                  scoring.regularizer));
  }
}

[[gnu::always_inline]] inline void StrategicGame::with_space_type(const auto& work) {
  if (!scoring_.regularizer.is_entropy() || (quantum_ && !qubits_))
    work.template operator()<Space>();
  else if (qubits_) work.template operator()<Qubit>();
  else work.template operator()<Simplex>();
}

template <class Type>
[[gnu::always_inline]] inline void StrategicGame::update_strategy(int player, const double* w) {
  using Scores = Eigen::Vector<double, std::is_same_v<Type, Qubit> ? 4 : Eigen::Dynamic>;
  const Slice own = slice(player);
  auto kept = Scores::Map(w_.data() + own.begin, own.size);
  const auto scores = Scores::Map(w + own.begin, own.size);
  if (std::equal(kept.data(), kept.data() + kept.size(), scores.data())) return;
  kept = scores;
  static_cast<Type&>(*spaces_[player]).mirror(kept.data(), x_.data() + own.begin);
  gains_known_ = false;
}

template <class Type>
[[gnu::always_inline]] inline void StrategicGame::update_gains(const double* w) {
  for (int i = 0; i < count(); ++i) update_strategy<Type>(i, w);
  if (!gains_known_) payoffs_.gains(x_, gains_);
  gains_known_ = true;
}

const Vector& StrategicGame::play(int player, In w) {
  with_space_type([&]<class Type> { update_strategy<Type>(player, w.data()); });
  return x_;
}

const Vector& StrategicGame::play(In w) {
  with_space_type([&]<class Type> {
    for (int i = 0; i < count(); ++i) update_strategy<Type>(i, w.data());
  });
  return x_;
}

const Vector& StrategicGame::gains(In w) {
  with_space_type([&]<class Type> { update_gains<Type>(w.data()); });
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
    spaces_[i]->mirror_derivative(v.data() + slice(i).begin, out.data() + slice(i).begin);
}

void StrategicGame::lower(int player, const double* u, double* out) {
  spaces_[player]->descent(u + slice(player).begin, out + slice(player).begin);
}

void StrategicGame::field(In w, Out xi) {
  with_space_type([&]<class Type> {
    update_gains<Type>(w.data());
    for (int i = 0; i < count(); ++i) {
      static_cast<Type&>(*spaces_[i])
          .descent(gains_.data() + slice(i).begin, xi.data() + slice(i).begin);
    }
  });
  add_exploration(w, xi);
}

void StrategicGame::add_exploration(int player, In v, Out out) {
  const Slice own = slice(player);
  spaces_[player]->descent(v.data() + own.begin, pull_.data() + own.begin);
  own.of(out) -= scoring_.exploration * own.of(pull_);
}

void StrategicGame::add_exploration(In v, Out out) {
  for (int i = 0; scoring_.exploration != 0 && i < count(); ++i) add_exploration(i, v, out);
}

void StrategicGame::player_field(int player, In w, Out xi) {
  // With two players, one's gains need only the other's strategy; a mask needs one's own.
  if (quantum_ && count() == 2 && scoring_.is_plain()) play(1 - player, w);
  else play(w);
  payoffs_.gains(player, x_, outer_);
  lower(player, outer_.data(), xi.data());
  if (scoring_.exploration != 0) add_exploration(player, w, xi);
}

// J = L·U·G, with U the derivative of the gains and G that of the mirror map.
void StrategicGame::jacobian_times(In v, Out out) {
  strategy_rate(v, inner_);
  payoffs_.derivative_times(x_, inner_, false, outer_);
  for (int i = 0; i < count(); ++i) lower(i, outer_.data(), out.data());
  add_exploration(v, out);
}

void StrategicGame::jacobian_transpose_times(In v, Out out) {
  for (int i = 0; i < count(); ++i) lower(i, v.data(), inner_.data());
  payoffs_.derivative_times(x_, inner_, true, outer_);
  strategy_rate(outer_, out);
  add_exploration(v, out);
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

std::unique_ptr<Game<Traced>> StrategicGame::traced(Trace& /*trace*/) {
  if (!payoffs_.tensors().few() || (quantum_ && !qubits_) || !scoring_.regularizer.is_entropy())
    return nullptr;
  return traced_scores(payoffs_.shared_tensors(), quantum_, scoring_.exploration);
}

PolicyGame::PolicyGame(std::shared_ptr<const PayoffTensors> tensors, double exploration)
    : StrategicGame(std::move(tensors), false, {.exploration = exploration}), scratch_(size()) {}

void PolicyGame::lower(int player, const double* u, double* out) {
  const Slice own = slice(player);
  space(player).mirror_derivative(u + own.begin, out + own.begin);
  for (Index i = own.begin; i < own.end(); ++i) out[i] = -out[i];
}

void PolicyGame::field(In w, Out xi) {
  const Vector& u = gains(w);
  for (int i = 0; i < count(); ++i) lower(i, u.data(), xi.data());
  add_exploration(w, xi);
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
  for (int i = 0; i < count(); ++i)
    payoffs().contract(player, i, played(), scratch_.data() + slice(i).begin);
  strategy_rate(scratch_, out);
  out = -out;
}

}  // namespace saddle
