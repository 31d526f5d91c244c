#pragma once

#include "engine/math/random.h"
#include "engine/rules/compiled_step.h"

namespace saddle {

/// Runs that share a kernel's code, and take their steps together. Each has its own constants.
class Lanes {
 public:
  /// As many as keep the processor busy, and stay in its nearest cache.
  static constexpr Index kMost = 32;
  /// A wider kernel is better run alone, with one copy of its constants.
  static constexpr Index kMostSlots = 400;

  /// One run's numbers, which lie between those of the other run in its pair.
  using Slots = Eigen::Map<Vector, 0, Eigen::InnerStride<2>>;
  using Entries = Eigen::Map<const Vector, 0, Eigen::InnerStride<>>;
  using Log = Eigen::Map<const Matrix, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

  explicit Lanes(const CompiledStep& step);

  const CompiledStep& step() const { return step_; }
  Index count() const { return std::ssize(runs_); }

  /// Adds a run, whose step shares this code.
  void add(const CompiledStep& own, const Vector& start, double step_size, Random::Path noise,
           const Dial::Lists& dials = {});
  /// The last run takes its place.
  void remove(Index lane);
  /// A run that diverges stays at its last finite position.
  void advance(int steps);

  Slots slots(Index lane) { return {first_slot(slots_, lane), width_}; }
  Entries position(Index lane) {
    return {&slots(lane)[step_.w().begin], step_.size, Eigen::InnerStride<>(2)};
  }
  Step steps(Index lane) { return static_cast<Step>(slots(lane)[CompiledStep::kSteps]); }
  bool diverged(Index lane) const { return runs_[lane].diverged; }
  /// A column for each step that the run began in the last `advance`.
  Log log(Index lane) const;
  void follow(Index lane, Random::Path noise) { runs_[lane].noise = noise; }

 private:
  struct Run {
    Random::Path noise;
    int begun = 0;
    bool diverged = false;
  };

  double* first_slot(std::vector<double>& all, Index lane) const {
    return &all[lane / 2 * 2 * width_ + lane % 2];
  }
  Index stream_index(Index lane, Index step) const {
    return (lane / 2 * taken_ + step) * 2 * stream_width_ + lane % 2;
  }
  bool is_sound(const Slots& own) const;
  void feed(Index first_lane);
  void go_back_before_divergence(Index lane);

  CompiledStep step_;
  Index width_;
  Index stream_width_;
  Index taken_ = 0;  // steps in the last `advance`
  std::vector<Run> runs_;
  std::vector<double> slots_;
  std::vector<double> saved_;  // the slots before the last `advance`
  std::vector<double> stream_;
  std::vector<Random> streams_;  // of noise, for each step of some runs
};

}  // namespace saddle
