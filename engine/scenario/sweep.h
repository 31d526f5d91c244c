#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// One setting that a sweep varies: a key of the runs or of their noise, or `parameters.NAME`.
struct SweepAxis {
  std::string setting;
  std::string label;
  Interval range;
  bool log = false;

  static SweepAxis from(const Json& json);
  Json json() const {
    return {{"setting", setting}, {"range", {range.low, range.high}}, {"log", log}};
  }
  /// The value at one of so many evenly spread points, or between them.
  double at(double index, Index points) const {
    const double share = index / static_cast<double>(points - 1);
    return log ? range.low * std::pow(range.high / range.low, share)
               : range.low + share * range.width();
  }
  bool is_parameter() const;
  /// The value that it now has, in the run in focus. NaN if that run has none.
  double value_in(const Scenario& scenario) const;
  /// Whether the value changes this run.
  bool affects(const Json& run) const;
  /// Sets the value in the parameters, or in every run that has the setting.
  void apply(Json& scenario, double value) const;
};

/// The view's range for a parameter, or else a round one about its value.
Interval parameter_range(const Scenario& scenario, const std::string& name);

/// What can be swept in a scenario, each over its usual range.
std::vector<SweepAxis> sweep_choices(const Scenario& scenario);
/// The view's axis "x" or "y", if it is among the choices; else a choice that suits.
std::optional<SweepAxis> sweep_axis(const Scenario& scenario, const std::string& key,
                                    bool parameters_first = false);

}  // namespace saddle
