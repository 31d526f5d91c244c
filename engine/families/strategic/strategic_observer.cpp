#include "engine/families/strategic/strategic_observer.h"

#include "engine/families/columns.h"
#include "engine/families/observer.h"
#include "engine/families/strategic/analysis/moran_chain.h"
#include "engine/families/strategic/entropy.h"
#include "engine/families/strategic/quantum_spec.h"
#include "engine/math/hermitian.h"

namespace saddle {
namespace {

/// Time averages are sampled only while there are few enough coordinates to draw.
constexpr std::size_t kMaxAveraged = 32;

/// Adds to the sums of the strategies, then of the gains, then of each player's payoff, and then,
/// if it is wanted, of two players' `joint` play.
template <class S>
void add_play(const std::vector<Slice>& players, bool joint, const S* x, const S* u, S* sums) {
  const Index d = players.back().end();
  for (Index i = 0; i < d; ++i) {
    sums[i] += x[i];
    sums[d + i] += u[i];
  }
  sums += 2 * d;
  for (const auto [first, count] : players) *sums++ += ordered_dot(x + first, u + first, count);
  for (Index j = players[0].size; joint && j < d; ++j) {
    for (Index i = 0; i < players[0].size; ++i) *sums++ += x[i] * x[j];
  }
}

class StrategicObserver final : public Observer {
 public:
  StrategicObserver(StrategicDynamics& dynamics, Vector reference)
      : dynamics_(dynamics),
        game_(dynamics.game()),
        joint_(dynamics.run().measures_too(CostlyMeasure::joint_play)),
        start_(game_.play(dynamics.process()->position())) {
    if (reference.size() > 0) coupling_.emplace(game_, std::move(reference));
    resolution_ = Resolution::of_variables(game_.size());
    const bool mmwu =
        dynamics.run().traits.plain_descent && dynamics.run().optimizer.descent == Descent::plain;
    follows_change_ = coupling_ && game_.quantum() && game_.count() == 2 && mmwu;
    if (dynamics.run().traits.plays_replies) replies_ = reply_gains_ = start_;
    name_coordinates();
    name_measures();
  }

  void locate(const Process& process, std::span<double> out) override {
    const Vector& x = game_.play(process.position());
    double* next = project(x, out.data());
    for (int i = 0; i < std::ssize(probes_); ++i) {
      *next++ = game_.space(i).eigenvalue_near(probes_[i].dot(game_.slice(i).of(x)));
    }
  }

  // Sums of the strategies. Regret, in a classical game, needs those of the gains and payoffs too.
  Tally tally() override {
    const Index d = game_.size();
    if (game_.quantum()) {
      return Tally::generic(d, []<class S>(Game<S>& game, S, const auto& w, S* sums) {
        VectorOf<S>::Map(sums, w.size()) += game.strategies(w);
      });
    }
    const Index size =
        2 * d + game_.count() + (joint_ ? game_.payoffs().tensors().tensors[0].size() : 0);
    if (replies_.size() > 0) {
      return {size, [this](Game<double>& game, double, const ConstView& w, double* sums) {
                const auto [x, gains] = play_at(w);
                add_play(game.players(), joint_, x.data(), gains.data(), sums);
              }};
    }
    return Tally::generic(size,
                          [joint = joint_]<class S>(Game<S>& game, S, const auto& w, S* sums) {
                            const S* const gains = game.gains(w).data();
                            add_play(game.players(), joint, game.strategies(w).data(), gains, sums);
                          });
  }

  void measure(Process& process, std::span<double> out) override {
    const bool averaged = average(process);
    double* next = out.data();
    if (follows_change_) next = measure_change(process, next);
    const Vector& w = process.position();
    const Vector& u = game_.gains(w);
    const Vector& x = game_.played();
    *next++ = game_.gap(x, u);
    *next++ = game_.gap(mean_);
    *next++ = dynamics_.spec().distance(x, start_);
    double& relative_entropy = *next;
    if (coupling_) *next++ = 0;
    if (has_own_coupling()) *next++ = coupling_->total(w);
    const auto [played, gains] = play_at(w);
    for (int i = 0; i < game_.count(); ++i) {
      const Slice own = game_.slice(i);
      *next++ = game_.payoff(i, played, gains);
      *next++ = game_.space(i).entropy(own.of(x));
      if (game_.quantum()) *next++ = own.of(x).squaredNorm();
      else
        *next++ = averaged ? own.of(means_.segment(x.size(), x.size())).maxCoeff() -
                                 means_[2 * x.size() + i]
                           : kAbsent;
      if (coupling_) relative_entropy += * next++ = coupling_->relative_entropy(i, w);
    }
    if (projected_ <= kMaxAveraged) project(mean_, next);
  }

  Portrayal portray(Process& process) override {
    Portrayal portrayal{game_.play(process.position())};
    for (int i = 0; i < std::ssize(probes_); ++i)
      portrayal.spectra.emplace_back(
          game_.space(i).spectrum(game_.slice(i).of(portrayal.state)).cast<float>());
    if (joint_) portrayal.joint_play = joint_play(process);
    if (!dynamics_.run().guarantee) return portrayal;
    average(process);
    portrayal.certificate = certificate();
    return portrayal;
  }

  void conclude(Process& process, Json& result) override {
    auto named = named_measures(process);
    result["state"] = dynamics_.spec().state_json(game_.play(process.position()));
    result["average"] = dynamics_.spec().state_json(mean_);
    Json& measures = result["measures"];
    for (int i = 0; i < game_.count(); ++i)
      measures["payoffs"].push_back(named[numbered(column::kPayoff, i)]);
    for (const std::string_view name :
         {column::kGap, column::kAverageGap, column::kRelativeEntropy}) {
      if (const auto found = named.find(name); found != named.end()) measures[name] = found->second;
    }
    for (int i = 0; named.contains(numbered(column::kRegret, i)); ++i)
      measures["regrets"].push_back(named[numbered(column::kRegret, i)]);
    if (coupling_) set_if_finite(measures, column::kCoupling, coupling_->total(process.position()));
    if (dynamics_.run().guarantee) measures["certificate"] = certificate();
    if (joint_) measures[id_of(CostlyMeasure::joint_play)] = joint_play(process);
    if (const MoranModel* const model = dynamics_.population())
      measures["fixation"] = to_rows(fixation_chances(*model));
  }

 private:
  struct Play {
    const Vector& x;
    const Vector& gains;
  };

  /// What is played at w: the state itself, or else the best replies to it.
  Play play_at(const ConstView& w) {
    const Vector& u = game_.gains(w);
    if (replies_.size() == 0) return {game_.played(), u};
    for (const Slice own : game_.players())
      best_reply(own.of(u), dynamics_.spec().width(), own.of(replies_));
    game_.payoffs().gains(replies_, reply_gains_);
    return {replies_, reply_gains_};
  }

  /// Under entropy the coupling is the relative entropy, and a series has no column for it.
  bool has_own_coupling() const { return coupling_ && !game_.scoring().regularizer.is_entropy(); }

  // No player gains more than the gap by leaving the joint play for a fixed strategy.
  JointPlay joint_play(Process& process) {
    const Slice first = game_.slice(0);
    const Slice second = game_.slice(1);
    if (!average(process)) {
      means_.setZero();
      tally().add(game_, 0, process.position(), means_.data());
    }
    const auto gains = means_.segment(game_.size(), game_.size());
    const double* const payoffs = &means_[2 * game_.size()];
    return {Matrix::Map(payoffs + 2, first.size, second.size),
            std::max({first.of(gains).maxCoeff() - payoffs[0],
                      second.of(gains).maxCoeff() - payoffs[1], 0.0})};
  }

  int qubits(int player) {
    return game_.quantum() ? qubits_in(game_.space(player).dimension()) : 0;
  }

  void name_coordinates() {
    for (const Coordinate& coordinate : dynamics_.spec().coordinates())
      coordinates_.push_back(coordinate.column);
    projected_ = coordinates_.size();
    if (!game_.quantum()) return;
    // The "first" eigenvalue is the one that goes with the first vector of the player's basis.
    for (const ComplexMatrix& basis : dynamics_.spec().as<QuantumSpec>().bases) {
      coordinates_.push_back(numbered(column::kFirstEigenvalue, std::ssize(probes_)));
      probes_.push_back(coordinates_of(basis.col(0) * basis.col(0).adjoint()));
    }
  }

  // In the order in which `measure` writes them.
  void name_measures() {
    using namespace column;
    if (follows_change_) add_measures({kChange, kChangeIdentity, kChangeLower, kChangeUpper});
    add_measures({kGap, kAverageGap, kDistance});
    if (coupling_) add_measures({kRelativeEntropy});
    if (has_own_coupling()) add_measures({kCoupling});
    for (int i = 0; i < game_.count(); ++i) {
      for (const std::string_view name : {kPayoff, kEntropy, game_.quantum() ? kPurity : kRegret})
        measures_.push_back(numbered(name, i));
      if (coupling_) measures_.push_back(numbered(kRelativeEntropy, i));
    }
    for (std::size_t i = 0; i < projected_ && projected_ <= kMaxAveraged; ++i)
      measures_.push_back(std::string(kAverage) + coordinates_[i]);
  }

  /// Writes each qubit's Bloch vector, or else the diagonal. Returns the end of what it wrote.
  double* project(const Vector& x, double* out) {
    for (int i = 0; i < game_.count(); ++i) {
      const auto state = game_.slice(i).of(x);
      const Index n = game_.space(i).dimension();
      const int count = qubits(i);
      if (count == 0) out = std::copy_n(state.data(), n, out);
      for (int qubit = 0; qubit < count; ++qubit)
        out = std::ranges::copy(bloch_vector(state, n, qubit), out).out;
    }
    return out;
  }

  /// Sets the means of the tally. Before the first step there are none, and the start stands in.
  bool average(Process& process) {
    const double weight = process.tallied(means_);
    if (weight > 0) means_ /= weight;
    mean_ = weight > 0 ? means_.head(game_.size()) : start_.head(game_.size());
    return weight > 0;
  }

  double* measure_change(const Process& process, double* out) {
    if (process.steps() == 0 || process.diverged()) return std::fill_n(out, 4, kAbsent);
    const auto change = coupling_->change(process.previous(), process.position(),
                                          dynamics_.step().at(process.steps()));
    return std::ranges::copy(
               std::array{change.measured, change.identity, change.lower, change.upper}, out)
        .out;
  }

  Certificate certificate() {
    const PayoffTensors& tensors = game_.payoffs().tensors();
    return {dynamics_.step().size, dynamics_.last_step(), tensors.ranges[0],
            game_.gap(mean_) / tensors.width()};
  }

  StrategicDynamics& dynamics_;
  StrategicGame& game_;
  bool joint_;
  Vector start_;
  std::optional<Coupling> coupling_;
  bool follows_change_ = false;
  std::size_t projected_ = 0;
  std::vector<Vector> probes_;
  Vector replies_;
  Vector reply_gains_;
  Vector means_;
  Vector mean_;
};

}  // namespace

std::unique_ptr<Observer> strategic_observer(StrategicDynamics& dynamics, Vector reference) {
  return std::make_unique<StrategicObserver>(dynamics, std::move(reference));
}

}  // namespace saddle
