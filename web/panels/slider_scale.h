#pragma once

#include "engine/base/setting.h"

namespace saddle {

/// Maps a setting's values to a slider's positions, from 0 to 1.
struct SliderScale {
  Interval range;
  Setting::Type type;

  double position(double value) const;
  double value(double position) const;
  /// How far an arrow key moves it: about a hundredth, and on an even scale a round amount.
  double notch() const;
  bool is_logarithmic() const;
};

}  // namespace saddle
