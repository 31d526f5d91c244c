#pragma once

#include "engine/base/task.h"
#include "engine/families/dynamics.h"
#include "engine/families/game_spec.h"
#include "engine/families/verdict.h"
#include "engine/rules/field_process.h"
#include "engine/rules/flow_process.h"
#include "engine/rules/flows.h"

namespace saddle {

struct Findings;

/// The dynamics of a game with an exact field. It can be started anywhere, and followed by a flow.
class FieldDynamics : public Dynamics {
 public:
  std::unique_ptr<Process> process(Tally tally = {}) override;
  virtual std::unique_ptr<Process> process_at(const Vector& w, Tally tally);
  std::unique_ptr<Process> process_at(const Vector& w) { return process_at(w, {}); }
  /// A process from the state x, of which a flow is reported as often as its time scale needs.
  std::unique_ptr<Process> process_from(const Vector& x);
  /// A flow of the run that began at `start()`, taken up at w at a later time. Its one step is so
  /// long.
  std::unique_ptr<Process> flow_resumed(const Vector& w, double time, double duration);
  /// The w at which the players play x.
  virtual Vector position_of(const Vector& x) { return x; }
  /// The rate of change of the strategies x under the rule, without its memory or noise.
  virtual void velocity(const Vector& x, Vector& rate) { drift(x, rate); }
  /// The same in w, for a rule that moves w.
  void drift(const Vector& w, Vector& rate);
  /// How far w is from a solution: ‖ξ‖, or the gap.
  double residual(const Vector& w) { return std::sqrt(game_->squared_residual(w)); }
  /// The same, but for a rule that rests away from the solutions its speed, on that scale.
  double unrest(const Vector& w);
  /// About the least time in which a flow can move far from x.
  virtual double time_scale(const Vector& x) = 0;
  /// The rule's rest points that a search finds, beginning from those of the game. It needs a game
  /// that `lists_rests`, and a run without noise.
  virtual Task find_rests(const Findings& findings, std::vector<Rest>& rests) = 0;
  /// The position at which the scenario starts.
  const Vector& start();

  /// That of the first phase. Null for a flow.
  const Method<double>* method() const { return method_ ? &*method_ : nullptr; }
  /// Another run in the same game.
  std::unique_ptr<FieldDynamics> with(const RunSpec& other) const;

  virtual Game<double>& game() { return *game_; }
  /// Makes later flows faster, and less exact.
  void coarsen(Accuracy accuracy = kCoarse) { coarse_ = accuracy; }
  Accuracy accuracy() const { return coarse_.value_or(kFine); }
  /// Chooses the path of the noise for later processes.
  void set_path(std::uint64_t path) { path_ = path; }

 protected:
  FieldDynamics(const GameSpec& spec, RunSpec run, const Conditions& conditions,
                std::unique_ptr<Game<double>> game);

  /// Where a flow is taken up.
  struct Outset {
    const Vector& w;
    const Vector& start;  ///< The w0 of a formula.
    double time = 0;
  };

  virtual std::unique_ptr<Integrator> integrator(const Outset& from,
                                                 const Integrator::Integrand& integrand);
  /// Maps the state that a flow integrates to w, where the two differ.
  virtual FlowProcess::Conversion conversion() const;
  /// What a flow integrates: its state, and then the time if its formula uses that.
  Vector with_time(const Vector& state, double time) const;
  Random::Path path() const { return noise_path(conditions().seed, path_); }
  bool coarse() const { return coarse_.has_value(); }

 private:
  std::shared_ptr<StepWorks> works_with(const Tally& tally);
  const Integrator::Rate& flow_rate(const Vector& start);
  std::unique_ptr<Process> flow_at(const Vector& w, Tally tally, Reporting reporting);
  std::unique_ptr<Game<double>> game_;
  std::unique_ptr<Noisy<double>> noisy_;
  std::optional<Method<double>> method_;
  Vector start_;           // as a position, once it is needed
  Integrator::Rate rate_;  // of a flow from the last start, so that it is compiled only once
  Vector rate_start_;
  std::unique_ptr<FieldDynamics> later_;  // the next phase
  std::shared_ptr<StepWorks> untallied_;
  std::uint64_t path_ = 0;
  std::optional<Accuracy> coarse_;
};

}  // namespace saddle
