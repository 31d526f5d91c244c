#pragma once

#include "engine/rules/lanes.h"
#include "engine/rules/noise.h"
#include "engine/rules/stepped_process.h"

namespace saddle {

/// What the processes of one run share: its tally, and its step compiled with that.
class StepWorks {
 public:
  StepWorks(Game<double>& game, const RunSpec& run, Tally tally)
      : game(game), tally(std::move(tally)), run_(run) {}

  /// Notes that so many steps are wanted. Once it pays, gives a lane in which to take them.
  Lanes* lane_for(Step steps);

  Game<double>& game;  ///< Without its noise.
  Tally tally;

 private:
  void compile();

  const RunSpec& run_;
  Step wanted_ = 0;
  std::optional<Lanes> lane_;
};

/// A stepped run in a game with an exact field. It changes to compiled code as it goes, which
/// gives the same numbers.
class FieldProcess final : public SteppedProcess<double> {
 public:
  /// `noisy` is the method's game, if that has noise.
  FieldProcess(const Method<double>& method, std::shared_ptr<StepWorks> works, const Vector& start,
               Noisy<double>* noisy, Random::Path noise);

  std::unique_ptr<Process> clone() const override { return std::make_unique<FieldProcess>(*this); }
  std::size_t bytes() const override {
    return SteppedProcess::bytes() + sums_.size() * sizeof(double);
  }
  void advance(Step goal, Step effort) override;
  double tallied(Vector& sums) const override {
    sums = sums_;
    return static_cast<double>(steps_);
  }

 private:
  /// Stops short of a step that diverges.
  void advance_in(Lanes& lane, Step goal);
  /// Calls `exchange(numbers, count, slot)` for each part of the state that a step changes.
  void each_part(const CompiledStep& step, const auto& exchange);

  std::shared_ptr<StepWorks> works_;
  Noisy<double>* noisy_;
  Random::Path noise_;
  Vector sums_;
};

}  // namespace saddle
