#pragma once

#include "engine/scenario/sweep_axis.h"
#include "engine/studies/study.h"

namespace saddle {

/// A map is first done at every so many points, and then at half that stride, and so on.
inline constexpr Index kCoarsestStride = 8;

struct SweepPlace {
  Index run;  ///< Among those of the request.
  Index i;
  Index j = 0;
  Index stride = 1;  ///< Of the coarsest lattice that it is on.
};

/// The grid of a sweep: some runs, along one axis or over two.
struct SweepRequest {
  Json base;  ///< From `sweep_base`.
  Index runs;
  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;  ///< Along each axis.
  Step cutoff;
  Share share;

  /// The places in this share, coarse ones first.
  std::vector<SweepPlace> places() const;
  /// The same, but dealt singly and not by lines, which makes the shares equal.
  std::vector<SweepPlace> single_places() const;
  /// One run alone, with these values on the axes. None if they make no valid scenario.
  std::optional<Scenario> at(const Scenario& scenario, Index run, double across,
                             double up = 0) const;
  std::optional<Scenario> at(const Scenario& scenario, const SweepPlace& place) const {
    return at(scenario, place.run, x.cell(place.i, points), y ? y->cell(place.j, points) : 0);
  }
};

template <class Outcome>
struct SweepCell {
  Index run;  ///< Among those of the request.
  Index i;
  Index j;
  Outcome outcome;
};

/// Does a trial in each cell of a grid. The study's report has their `cells`.
template <class S>
class SweepJob : public TaskJob<S> {
 public:
  using Cell = SweepCell<typename S::Outcome>;

  SweepJob(const Scenario& scenario, SweepRequest request)
      : scenario_(scenario), request_(std::move(request)) {}

 protected:
  /// Runs a scenario's only run, for about as many steps as the cut-off.
  virtual Task trial(const Scenario& scenario, S::Outcome& outcome) = 0;

  const Scenario& scenario_;
  SweepRequest request_;

 private:
  // A cell is left out if its values, or its flow, are refused.
  Task run() final {
    const std::vector<SweepPlace> places = request_.single_places();
    for (double done = 0; const SweepPlace& place : places) {
      const double progress = done++ / static_cast<double>(places.size());
      Cell cell{place.run, place.i, place.j};
      const auto scenario = request_.at(scenario_, place);
      if (!scenario) continue;
      try {
        for (Task work = trial(*scenario, cell.outcome); work.resume();) co_yield progress;
        this->report_.cells.push_back(std::move(cell));
      } catch (const Refusal&) {
        continue;
      }
      co_yield progress;
    }
  }
};

}  // namespace saddle
