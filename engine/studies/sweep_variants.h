#pragma once

#include <list>
#include <set>

#include "engine/families/fleet.h"
#include "engine/families/smooth/linearisation.h"
#include "engine/studies/sweep.h"

namespace saddle {

/// What is known of a smooth game at some values of its parameters.
struct Landscape {
  Parameters parameters;
  KnownZeros zeros;
  std::optional<std::optional<Vector>> usual_point;  ///< Once it has been looked for.
  std::list<Lineariser> linearisers;                 ///< Of one variant's run, at a few points.
};

/// The scenario of one cell of a sweep, ready to run.
struct Variant {
  Variant(Scenario read, const SweepPlace& place);

  SweepPlace place;
  Scenario scenario;
  std::unique_ptr<FieldDynamics> dynamics;
  Blueprint blueprint;
  RunSpec tuned_run;
  std::shared_ptr<Landscape> landscape;  ///< The last one that was wanted.
  /// Sets of parameters that are known to enter nothing but the losses and the rule.
  std::set<std::vector<std::string>> tunable;
};

/// A cell's run: a variant, with its dials turned to the cell's values.
struct Tuning {
  Fleet::Launch launch() const;
  /// The spectral radius of its step at a point of its landscape, or NaN.
  double radius_at(const Vector& point) const;

  std::shared_ptr<Variant> variant;
  double step_size;
  std::vector<double> rule_parameters;
  std::shared_ptr<Landscape>
      landscape;  ///< Null unless the run rests at a smooth game's fixed points.
};

/// Finds the runs of a sweep's cells. To read a scenario takes as long as some 50,000 compiled
/// steps, so the last one is used again wherever turning its dials gives the very same run.
class Variants {
 public:
  Variants(const Scenario& scenario, const SweepRequest& request);

  /// None if the cell's values are refused.
  std::optional<Tuning> at(const SweepPlace& place);

 private:
  std::optional<Tuning> tuned(const std::shared_ptr<Variant>& variant, const SweepPlace& place);
  bool can_tune(Variant& variant, const std::vector<std::string>& names);

  const Scenario& scenario_;
  const SweepRequest& request_;
  std::vector<double> across_;  // the value of each cell along an axis
  std::vector<double> up_;
  std::vector<std::shared_ptr<Variant>> last_;  // for each run
  std::set<std::vector<std::string>> untunable_;
};

}  // namespace saddle
