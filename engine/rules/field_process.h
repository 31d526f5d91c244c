#pragma once

#include "engine/rules/lanes.h"
#include "engine/rules/noise.h"
#include "engine/rules/stepped_process.h"

namespace saddle {

/// What the processes of one phase of a run share: its method and tally, and its step compiled with
/// those.
class StepWorks {
 public:
  StepWorks(Game<double>& game, Noisy<double>* noisy, const RunSpec& run,
            const Method<double>& method, Tally tally, std::shared_ptr<StepWorks> next)
      : game(game),
        noisy(noisy),
        run(run),
        method(method),
        tally(std::move(tally)),
        next(std::move(next)) {}

  /// Notes that so many steps are wanted from w. Once it pays, gives a lane in which to take them.
  Lanes* lane_for(Step steps, const Vector& w);

  Game<double>& game;    ///< Without its noise.
  Noisy<double>* noisy;  ///< The method's game, if that has noise.
  const RunSpec& run;
  const Method<double>& method;
  Tally tally;
  std::shared_ptr<StepWorks> next;  ///< Of the next phase.

 private:
  struct Track {
    Step wanted = 0;
    std::optional<Lanes> lane;
  };

  std::optional<Lanes> compile(bool unmasked);

  std::array<Track, 2> tracks_;  // for runs with unplayed strategies, and for those without
};

/// A stepped run in a game with an exact field. It changes to compiled code as it goes, which
/// gives the same numbers.
class FieldProcess final : public SteppedProcess<double> {
 public:
  FieldProcess(std::shared_ptr<StepWorks> works, const Vector& start, Random::Path noise);

  std::unique_ptr<Process> clone() const override { return std::make_unique<FieldProcess>(*this); }
  std::size_t bytes() const override {
    return SteppedProcess::bytes() + sums_.size() * sizeof(double);
  }
  double tallied(Vector& sums) const override {
    sums = sums_;
    return static_cast<double>(steps_);
  }

 private:
  const Method<double>& method() override;
  void step_to(Step goal) override;
  /// Stops short of a step that diverges.
  void advance_in(Lanes& lane, Step goal);
  /// Calls `exchange(numbers, count, slot)` for each part of the state that a step changes.
  void each_part(const CompiledStep& step, const auto& exchange);

  std::shared_ptr<StepWorks> works_;
  Random::Path noise_;
  Vector sums_;
};

}  // namespace saddle
