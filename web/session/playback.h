#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

/// The page's clock, which all runs follow. It counts steps or time, as the scenario does.
class Playback {
 public:
  double clock() const { return clock_; }
  double furthest() const { return furthest_; }
  bool playing() const { return playing_; }
  /// Whether no run can go on, as each has diverged, ended or failed.
  bool exhausted() const { return exhausted_; }
  /// The seconds of computing behind the present frames.
  double cost() const { return cost_; }

  void play() { playing_ = true; }
  void pause() { playing_ = false; }
  void toggle() { playing_ = !playing_; }
  void seek(double moment);
  /// Goes back to the start, and forgets how far it had been.
  void rewind() { clock_ = furthest_ = 0; }
  /// Pauses, one step of the coarsest run further on.
  void step(const Scenario& scenario);

  /// Moves the clock as seconds pass, though never far ahead of the slowest run.
  void advance(const Scene& scene, double seconds);
  /// After an edit. The clock stays, so that the orbit is seen to change, unless getting there
  /// again is slow. Then it goes back to where the edit first tells.
  void follow_edit(const Scenario& before, const Scenario& after);

 private:
  double clock_ = 0;
  double furthest_ = 0;
  bool playing_ = false;
  bool exhausted_ = false;
  double cost_ = 0;
};

}  // namespace saddle
