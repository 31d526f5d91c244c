#pragma once

#include "engine/families/findings.h"
#include "engine/scenario/lesson.h"
#include "engine/scenario/view.h"

namespace saddle {

/// The whole experiment, checked. A link, a file, a gallery entry and an undo step each hold one.
class Scenario {
 public:
  static constexpr int kVersion = 1;
  static constexpr Index kMaxParameters = 32;

  /// Throws a Refusal that names the place and the cause. An `earlier` scenario lends its game, if
  /// that is the same, to save building it again.
  explicit Scenario(const Json& json, const Scenario* earlier = nullptr);

  /// As it is saved, with every default that affects a number filled in.
  const Json& json() const { return json_; }
  /// The same without the view and the lesson, which affect no number.
  Json experiment() const;
  /// That experiment with some keys replaced.
  Scenario with(const Json& changes) const;
  Scenario with_start(const Json& start) const { return with({{"start", start}}); }
  Scenario with_seed(std::uint64_t seed) const { return with({{"seed", seed}}); }
  /// That experiment with one run in place of its own, which stops after so many steps.
  Scenario with_only(const Json& run, Step steps) const;

  const std::string& title() const { return title_; }
  const std::string& notes() const { return notes_; }
  /// Empty unless it is a lesson.
  const std::vector<StepWords>& steps() const { return steps_; }
  const GameSpec& game() const { return *game_; }
  const Parameters& parameters() const { return parameters_.values; }
  const WrittenParameters& written_parameters() const { return parameters_; }
  /// In the order in which they are written.
  std::vector<std::string> parameter_names() const;
  const Vector& start() const { return conditions_.start; }
  /// The start as it is written, with an entry for each player. Null if the game takes none.
  const Json& written_start() const;
  /// False if every run has a guarantee, which holds only from I/n.
  bool uses_start() const {
    return !std::ranges::all_of(runs_,
                                [](const RunSpec& run) { return run.guarantee.has_value(); });
  }
  /// Whether a start on the boundary was moved inside.
  bool start_was_moved() const { return start_was_moved_; }
  /// Whether another seed would change a run.
  bool is_random() const;
  const std::vector<RunSpec>& runs() const { return runs_; }
  std::uint64_t seed() const { return conditions_.seed; }
  const std::optional<Moment>& stop() const { return conditions_.stop; }
  /// Whether runs are compared step for step rather than at equal times.
  bool counts_steps() const { return conditions_.counts_steps; }

  const ViewSpec& view() const { return view_; }
  bool hides(Part part) const { return std::ranges::contains(view_.hidden, part); }
  bool locks(Part part) const { return std::ranges::contains(view_.locked, part); }
  bool can_edit(Part part) const { return !hides(part) && !locks(part); }
  /// The run whose field and analysis are drawn.
  Index focus() const { return std::min(view_.focus, std::ssize(runs_) - 1); }

  const RunSpec& focused_run() const { return runs_[focus()]; }

  /// Checks a run for this game. It need not be one of the scenario's.
  RunSpec run_from(const Json& run) const;
  RunContext context() const { return game_->context(parameters()); }
  Situation situation(const RunSpec& run) const {
    return {game_->can, run.policy_field, !run.scoring.regularizer.is_entropy()};
  }
  /// Joins a run to the game, as the family's own kind of Dynamics. The scenario must outlive it.
  template <class Joined = Dynamics>
  std::unique_ptr<Joined> dynamics(const RunSpec& run) const {
    return std::unique_ptr<Joined>(
        boost::polymorphic_cast<Joined*>(game_->dynamics(run, conditions_).release()));
  }
  Task analyse(Findings& findings) const {
    return game_->analyse({parameters_, runs_, conditions_}, findings);
  }

  bool same_game(const Scenario& other) const { return game_ == other.game_; }
  bool same_numbers(const Scenario& other) const;

 private:
  void read_parts(const Node& root, const Scenario* earlier);
  void read_start(const Node& root);
  void read_runs_and_stop(const Node& root);
  /// Checks each step's scene, unless it is the same in a scenario already known to be `sound`.
  void check_lesson(const Scenario* sound) const;

  Json json_;
  std::string title_;
  std::string notes_;
  std::vector<StepWords> steps_;
  std::shared_ptr<const GameSpec> game_;
  WrittenParameters parameters_;
  Conditions conditions_;
  bool start_was_moved_ = false;
  bool start_is_seeded_ = false;
  std::vector<RunSpec> runs_;
  ViewSpec view_;
};

const Setting& seed_setting();
const Setting& stop_setting(bool in_steps);

}  // namespace saddle
