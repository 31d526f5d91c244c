#pragma once

#include <map>

#include "engine/base/table.h"
#include "engine/families/portrayal.h"
#include "engine/model/process.h"

namespace saddle {

/// How closely a run is recorded. Measuring costs several steps, so large games get less.
struct Resolution {
  Step finest = 1;          ///< The least steps between samples.
  Step per_doubling = 512;  ///< The samples kept for each doubling of the run's length.
  Step glimpses = 32;  ///< For each sample of a watched run, the steps measured to find its range.
  Index trail = 8192;  ///< The latest steps, of which every one is kept.
  /// For a run that is slow to repeat when the clock goes back: the steps between snapshots.
  Step snapshots = 0;

  static Resolution of_variables(Index count) {
    return count <= 32 ? Resolution() : Resolution{1, 64, 8, 1024};
  }
};

/// Measures a run, in the way that its family asks for. It never disturbs the process.
class Observer {
 public:
  virtual ~Observer() = default;

  const Resolution& resolution() const { return resolution_; }

  /// Where the run is, cheaply enough to be kept at every step.
  const Columns& coordinates() const { return coordinates_; }
  virtual void locate(const Process& /*process*/, std::span<double> /*out*/) {}

  /// What is sampled now and then. A measure that does not apply at some moment is NaN.
  const Columns& measures() const { return measures_; }
  virtual void measure(Process& process, std::span<double> out) = 0;

  virtual Tally tally() { return {}; }
  virtual Portrayal portray(Process& process) = 0;
  /// Adds a result's `state` and `measures`.
  virtual void conclude(Process& process, Json& result) = 0;
  /// A state that is too long for a result to hold unless it is asked for. Otherwise null.
  virtual Json weights(const Process& /*process*/) { return nullptr; }

  /// The sampled measures by name, without those that are not finite.
  std::map<std::string, double, std::less<>> named_measures(Process& process) {
    std::vector<double> values(measures_.size());
    measure(process, values);
    std::map<std::string, double, std::less<>> named;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isfinite(values[i])) named[measures_[i]] = values[i] + 0.0;
    }
    return named;
  }

 protected:
  void add_measures(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) measures_.emplace_back(name);
  }

  Resolution resolution_;
  Columns coordinates_;
  Columns measures_;
};

}  // namespace saddle
