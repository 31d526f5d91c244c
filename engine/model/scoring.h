#pragma once

#include "engine/math/regularizer.h"

namespace saddle {

/// How a run's scores make strategies, and are drawn back.
struct Scoring {
  Regularizer regularizer;
  double exploration = 0;  ///< T. The field has T·w added, centred.

  bool is_plain() const { return regularizer.is_entropy() && exploration == 0; }
};

}  // namespace saddle
