#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// Every run again, under each seed from 1 up. One measure is kept.
struct Seeds : Study {
  struct Trial {
    Index run;
    Index seed;
    Curve curve;  ///< By step in a GAN, and otherwise by the clock.
  };

  struct Request {
    std::string column;
    Index seeds;
    double until;  ///< On the clock. A GAN goes to its stop.
    Share share;
  };
  struct Report {
    std::vector<Trial> trials;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
