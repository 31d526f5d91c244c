#pragma once

#include "engine/formula/tape.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// The surface of a Poincaré section: an equation in the symbols of a game's coordinates, or a
/// formula that is 0 on it.
class SectionPlane {
 public:
  /// Throws a Refusal that points at the mistake.
  SectionPlane(const std::string& text, const Scenario& scenario);

  /// The left side less the right, at these coordinates.
  double height(const ConstView& coordinates);

 private:
  Tape tape_;
  Tape::Ids inputs_;
  Tape::Program program_;
  Tape::Values<double> values_;
};

}  // namespace saddle
