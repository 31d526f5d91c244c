#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// MMWU against the flow, from the scenario's start, as the step μ is halved again and again
/// (Observation 4.1 and Theorem 3.5 of Jain, Piliouras and Sim).
struct FlowLimit : Study {
  struct Request {
    Vector reference;
  };
  struct Report {
    std::string column;         ///< The coordinate that the flow moves furthest.
    Curve flow;                 ///< That coordinate over time.
    std::vector<Curve> orbits;  ///< The same under the first few steps.
    Curve distances;            ///< For each μ, the greatest distance from the flow.
    Curve entropy_rates;        ///< For each μ, the mean ΔH/μ.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
