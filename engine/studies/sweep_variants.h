#pragma once

#include <map>

#include "engine/families/fleet.h"
#include "engine/families/smooth/zeros.h"
#include "engine/studies/sweep.h"

namespace saddle {

/// What is known of a smooth game at some values of its parameters.
struct Landscape {
  explicit Landscape(const Scenario& scenario);

  Parameters parameters;
  KnownZeros zeros;
  std::optional<std::optional<Vector>> usual_point;  ///< Once it has been looked for.
};

/// A cell's scenario, ready to run.
struct Variant {
  Variant(Scenario read, std::shared_ptr<Landscape> known);

  Scenario scenario;
  std::unique_ptr<FieldDynamics> dynamics;
  std::shared_ptr<Landscape>
      landscape;  ///< Null unless the runs rest at a smooth game's fixed points.
  Blueprint blueprint;
};

/// Reads the scenarios of a sweep's cells. A compiled step takes its size as a variable, so cells
/// that differ only in that share one variant.
class Variants {
 public:
  struct Found {
    std::shared_ptr<Variant> variant;  ///< Null if the cell's values are refused.
    double step_size = 0;
  };

  Variants(const Scenario& scenario, const SweepRequest& request)
      : scenario_(scenario), request_(request) {}

  Found at(const SweepPlace& place);

 private:
  std::shared_ptr<Variant> read(const SweepPlace& place);

  const Scenario& scenario_;
  const SweepRequest& request_;
  std::map<std::pair<Index, Index>, std::shared_ptr<Variant>> lines_;  // by run, and the other axis
  std::shared_ptr<Landscape> landscape_;                               // the last one
};

}  // namespace saddle
