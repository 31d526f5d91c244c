#pragma once

#include "engine/simulation/dynamics.h"
#include "engine/simulation/packet.h"

namespace saddle {

/// Measures a run, in the way that its kind of game asks for. It never disturbs the learner.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Where the run is, cheaply enough to be kept at every step.
  const Columns& coordinates() const { return coordinates_; }
  virtual void locate(const Learner& /*learner*/, std::span<double> /*out*/) {}

  /// What is sampled on the schedule. A measure that does not apply at some moment is NaN.
  const Columns& measures() const { return measures_; }
  virtual void measure(Learner& learner, std::span<double> out) = 0;

  virtual Tally tally() { return {}; }
  /// Adds what figures show of the present state.
  virtual void depict(Learner& learner, Packet& packet) = 0;
  /// Adds a result's `state` and `measures`.
  virtual void conclude(Learner& learner, Json& result) = 0;

 protected:
  /// The sampled measures by name, for `conclude`.
  Json named_measures(Learner& learner) {
    std::vector<double> values(measures_.size());
    measure(learner, values);
    Json named = Json::object();
    for (std::size_t i = 0; i < values.size(); ++i) set_if_finite(named, measures_[i], values[i]);
    return named;
  }

  Columns coordinates_;
  Columns measures_;
};

/// `reference` is the equilibrium that relative entropy is measured from, or empty.
std::unique_ptr<Observer> strategic_observer(Dynamics& dynamics, Vector reference);
std::unique_ptr<Observer> smooth_observer(Dynamics& dynamics);
std::unique_ptr<Observer> gan_observer(Dynamics& dynamics);

/// Euclidean, and for quantum states scaled so that between qubits it is that of their Bloch
/// vectors.
inline double state_distance(Kind kind, const ConstView& a, const ConstView& b) {
  return (a - b).norm() * (kind == Kind::quantum ? std::sqrt(2.0) : 1);
}

/// A column's name, such as `payoff.1`: players, strategies and qubits count from 1.
inline std::string numbered(std::string_view name, Index index) {
  return std::string(name) + "." + std::to_string(index + 1);
}

}  // namespace saddle
