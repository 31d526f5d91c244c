#include "web/session/playback.h"

#include "engine/scenario/timeline.h"

namespace saddle {
namespace {

/// The length of the coarsest run's step, on the clock.
double tick(const Scenario& scenario) {
  if (scenario.counts_steps()) return 1;
  double longest = 0;
  for (const RunSpec& run : scenario.runs())
    longest = std::max(longest, steps_in(scenario.game(), run).size);
  return longest;
}

/// How far the clock goes in a second, at the usual speed. An orbit takes a few seconds.
double usual_pace(const Scene& scene) {
  const Scenario& scenario = scene.scenario;
  if (scenario.game().can.sampled) return 4000 * tick(scenario);
  if (!scenario.game().can.scores) return std::max(natural_end(scenario) / 15, 4 * tick(scenario));
  const double pace =
      scenario.counts_steps() ? 60 : std::max(5 / scene.width(), 4 * tick(scenario));
  return std::max(pace, natural_end(scenario) / (scenario.counts_steps() ? 20 : 120));
}

}  // namespace

void Playback::seek(double moment) {
  clock_ = std::clamp(moment, 0.0, 1e15);
  furthest_ = std::max(furthest_, clock_);
}

void Playback::step(const Scenario& scenario) {
  pause();
  seek(std::min((std::floor(clock_ / tick(scenario) + 1e-9) + 1) * tick(scenario),
                last_moment(scenario)));
}

void Playback::advance(const Scene& scene, double seconds) {
  const double pace = usual_pace(scene) * scene.view().speed;
  double limit = kInfinity;
  exhausted_ = true;
  cost_ = 0;
  for (const Reported<Run>* run : scene.runs) {
    if (!run->error.empty()) continue;
    if (!run->current()) {
      limit = std::min(limit, clock_);
      exhausted_ = false;
      continue;
    }
    const double spent = run->frame.seconds;
    const double reached = run->frame.clock(scene.scenario.counts_steps());
    cost_ = std::max(cost_, spent);
    if (run->frame.diverged || run->frame.ended) continue;
    exhausted_ = false;
    // The clock may run this many seconds ahead, so that a worker is still busy at its next report.
    const double lead = 0.2 + run->interval;
    const double capacity = reached > 0 ? reached / std::max(spent, 1e-6) : 0;
    limit = std::min(limit, (run->done ? run->goal : reached) + lead * std::min(capacity, pace) +
                                2 * tick(scene.scenario));
  }
  limit = std::min(limit, last_moment(scene.scenario));
  clock_ = std::min(clock_, last_moment(scene.scenario));
  if (exhausted_) pause();
  if (!playing_) return;

  double next = std::max(clock_, std::min(clock_ + pace * std::min(seconds, 0.25), limit));
  if (const auto& stop = scene.scenario.stop();
      stop && clock_ < stop->amount && next >= stop->amount) {
    next = stop->amount;
    pause();
  }
  seek(next);
}

void Playback::follow_edit(const Scenario& before, const Scenario& after) {
  if (after.same_numbers(before)) return;
  const bool at_stop = before.stop() && clock_ == before.stop()->amount;
  const bool sampled = after.game().can.sampled;
  const bool same_clock =
      after.counts_steps() == before.counts_steps() && tick(after) >= 1e-3 * tick(before);
  const double past = same_clock ? past_in_common(before, after) : 0;
  if (!same_clock || ((sampled || cost_ > 0.3) && (past == 0 || past <= clock_ - tick(after)))) {
    clock_ = past;
    playing_ = playing_ || at_stop || (sampled && past == 0);
  } else if (after.stop() && natural_end(after) != natural_end(before)) {
    clock_ = std::min(clock_, natural_end(after));
    playing_ = (playing_ || at_stop) && clock_ < natural_end(after);
  }
  furthest_ = clock_;
}

}  // namespace saddle
