#include "engine/analysis/entropy.h"
#include "engine/math/hermitian.h"
#include "engine/simulation/observer.h"

namespace saddle {
namespace {

/// Time averages are sampled only while there are few enough coordinates to draw.
constexpr std::size_t kMaxAveraged = 32;

class StrategicObserver final : public Observer {
 public:
  StrategicObserver(Dynamics& dynamics, Vector reference)
      : dynamics_(dynamics),
        game_(dynamics.strategic()),
        start_(game_.play(dynamics.learner()->position())) {
    if (reference.size() > 0) entropy_.emplace(game_, std::move(reference));
    const Json& run = dynamics.run();
    const bool mmwu = dynamics.rule().motion == Motion::certified ||
                      (run["rule"] == "simultaneous" && run["optimizer"] == "plain");
    follows_change_ = entropy_ && game_.quantum() && game_.count() == 2 && mmwu;
    name_coordinates();
    name_measures();
  }

  void locate(const Learner& learner, std::span<double> out) override {
    const Vector& x = game_.play(learner.position());
    double* next = project(x, out.data());
    for (int i = 0; i < std::ssize(probes_); ++i) {
      *next++ = game_.space(i).eigenvalue_near(probes_[i].dot(game_.slice(i).of(x)));
    }
  }

  // The strategies; in a classical game also the gains and the payoffs, for regret.
  Tally tally() override {
    const Index d = game_.size();
    if (game_.quantum()) {
      return {d, [this, d](Step, const ConstView& w, double* sums) {
                Vector::Map(sums, d) += game_.play(w);
              }};
    }
    return {2 * d + game_.count(), [this, d](Step, const ConstView& w, double* sums) {
              const double* u = game_.gains(w).data();
              const double* x = game_.played().data();
              double* payoff_sum = sums + 2 * d;
              for (const Slice own : game_.players()) {
                double payoff = 0;
                for (Index i = own.begin; i < own.end(); ++i) {
                  sums[i] += x[i];
                  sums[d + i] += u[i];
                  payoff += x[i] * u[i];
                }
                *payoff_sum++ += payoff;
              }
            }};
  }

  void measure(Learner& learner, std::span<double> out) override {
    const bool averaged = average(learner);
    double* next = out.data();
    if (follows_change_) next = measure_change(learner, next);
    const Vector& w = learner.position();
    const Vector& u = game_.gains(w);
    const Vector& x = game_.played();
    *next++ = game_.gap(x, u);
    *next++ = game_.gap(mean_);
    *next++ = state_distance(dynamics_.scenario().kind(), x, start_);
    if (entropy_) *next++ = entropy_->total(w);
    for (int i = 0; i < game_.count(); ++i) {
      const Slice own = game_.slice(i);
      *next++ = game_.payoff(i, x, u);
      *next++ = game_.space(i).entropy(own.of(x));
      if (game_.quantum()) *next++ = own.of(x).squaredNorm();
      else
        *next++ = averaged ? own.of(means_.segment(x.size(), x.size())).maxCoeff() -
                                 means_[2 * x.size() + i]
                           : kAbsent;
      if (entropy_) *next++ = entropy_->share(i, w);
    }
    if (projected_ <= kMaxAveraged) project(mean_, next);
  }

  void depict(Learner& learner, Packet& packet) override {
    const Vector x = game_.play(learner.position());
    packet.add_points("state", x);
    for (int i = 0; i < std::ssize(probes_); ++i)
      packet.add_points(numbered("spectrum", i), game_.space(i).spectrum(game_.slice(i).of(x)));
    if (dynamics_.rule().motion != Motion::certified) return;
    average(learner);
    packet.head["certificate"] = certificate();
  }

  void conclude(Learner& learner, Json& result) override {
    const Json named = named_measures(learner);
    result["state"] = state_json(dynamics_.scenario().game(), game_.play(learner.position()));
    result["average"] = state_json(dynamics_.scenario().game(), mean_);
    Json& measures = result["measures"];
    for (int i = 0; i < game_.count(); ++i)
      measures["payoffs"].push_back(named.value(numbered("payoff", i), 0.0));
    for (const char* name : {"gap", "averageGap", "relativeEntropy"})
      set_if_finite(measures, name, named.value(name, kAbsent));
    for (int i = 0; named.contains(numbered("regret", i)); ++i)
      measures["regrets"].push_back(named[numbered("regret", i)]);
    if (dynamics_.rule().motion == Motion::certified) measures["certificate"] = certificate();
  }

 private:
  int qubits(int player) {
    return game_.quantum() ? qubits_in(game_.space(player).dimension()) : 0;
  }

  void name_coordinates() {
    for (int i = 0; i < game_.count(); ++i) {
      for (int qubit = 0; qubit < qubits(i); ++qubit) {
        for (const char* axis : {"x", "y", "z"})
          coordinates_.push_back(numbered(numbered(axis, i), qubit));
      }
      for (Index s = 0; qubits(i) == 0 && s < game_.space(i).dimension(); ++s)
        coordinates_.push_back(numbered(numbered("share", i), s));
    }
    projected_ = coordinates_.size();
    // The "first" eigenvalue is the one that goes with the first vector of the player's basis.
    for (const ComplexMatrix& basis : dynamics_.scenario().game().strategic().bases) {
      coordinates_.push_back(numbered("firstEigenvalue", std::ssize(probes_)));
      probes_.push_back(coordinates_of(basis.col(0) * basis.col(0).adjoint()));
    }
  }

  // In the order in which `measure` writes them.
  void name_measures() {
    if (follows_change_) measures_ = {"change", "changeIdentity", "changeLower", "changeUpper"};
    measures_.append_range(Columns{"gap", "averageGap", "distance"});
    if (entropy_) measures_.emplace_back("relativeEntropy");
    for (int i = 0; i < game_.count(); ++i) {
      for (const char* name : {"payoff", "entropy", game_.quantum() ? "purity" : "regret"})
        measures_.push_back(numbered(name, i));
      if (entropy_) measures_.push_back(numbered("relativeEntropy", i));
    }
    for (std::size_t i = 0; i < projected_ && projected_ <= kMaxAveraged; ++i)
      measures_.push_back("average." + coordinates_[i]);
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
  bool average(Learner& learner) {
    const double weight = learner.tallied(means_);
    if (weight > 0) means_ /= weight;
    mean_ = weight > 0 ? means_.head(game_.size()) : start_.head(game_.size());
    return weight > 0;
  }

  double* measure_change(const Learner& learner, double* out) {
    if (learner.steps() == 0 || learner.diverged()) return std::fill_n(out, 4, kAbsent);
    const auto change =
        entropy_->change(learner.previous(), learner.position(), dynamics_.eta(learner.steps()));
    return std::ranges::copy(
               std::array{change.measured, change.identity, change.lower, change.upper}, out)
        .out;
  }

  Json certificate() {
    const Interval range = game_.payoffs().tensors().ranges[0];
    return {{"step", dynamics_.step()},
            {"steps", dynamics_.steps_until({true, kInfinity})},
            {"payoffRange", {range.low, range.high}},
            {"scaledGap", game_.gap(mean_) / game_.payoffs().tensors().width()}};
  }

  Dynamics& dynamics_;
  StrategicGame& game_;
  Vector start_;
  std::optional<RelativeEntropy> entropy_;
  bool follows_change_ = false;
  std::size_t projected_ = 0;
  std::vector<Vector> probes_;
  Vector means_;
  Vector mean_;
};

}  // namespace

std::unique_ptr<Observer> strategic_observer(Dynamics& dynamics, Vector reference) {
  return std::make_unique<StrategicObserver>(dynamics, std::move(reference));
}

}  // namespace saddle
