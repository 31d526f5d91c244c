#include "web/session/playback.h"

#include "engine/simulation/timeline.h"

namespace saddle {
namespace {

/// The length of the coarsest run's step, on the clock.
double tick(const Scenario& scenario) {
  double longest = 0;
  for (const Json& run : scenario.runs()) {
    // Algorithm 1 has no step of its own: on payoffs of width 1 it takes ε/8.
    const double step = run.value("step", run.value("epsilon", 0.0) / 8);
    longest = std::max(longest, scenario.counts_steps() ? 1 : step);
  }
  return longest;
}

/// How far the clock goes in a second, at the usual speed. An orbit takes a few seconds.
double usual_pace(const Scene& scene) {
  const Scenario& scenario = scene.scenario;
  if (scenario.kind() == Kind::gan) return 4000 * tick(scenario);
  if (scenario.kind() == Kind::smooth)
    return std::max(natural_end(scenario) / 15, 4 * tick(scenario));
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
  seek((std::floor(clock_ / tick(scenario) + 1e-9) + 1) * tick(scenario));
}

void Playback::advance(const Scene& scene, double seconds) {
  const double pace = usual_pace(scene) * scene.scenario.view("speed").get<double>();
  double limit = kInfinity;
  exhausted_ = true;
  cost_ = 0;
  for (const Packet* run : scene.runs) {
    const Json& head = run->head;
    if (head.contains("error")) continue;
    if (!is_current(*run)) {
      limit = std::min(limit, clock_);
      exhausted_ = false;
      continue;
    }
    const double spent = head["seconds"];
    const double reached = head[scene.scenario.counts_steps() ? "steps" : "time"];
    cost_ = std::max(cost_, spent);
    if (head["diverged"] || head["ended"]) continue;
    exhausted_ = false;
    // The lead keeps a worker busy until its next report, and for some frames more.
    const double lead = 0.2 + head["interval"].get<double>();
    const double capacity = reached > 0 ? reached / std::max(spent, 1e-6) : 0;
    limit = std::min(limit, (is_done(*run) ? head["goal"].get<double>() : reached) +
                                lead * std::min(capacity, pace) + 2 * tick(scene.scenario));
  }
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
  if (after.kind() == Kind::gan || cost_ > 0.3 || after.counts_steps() != before.counts_steps() ||
      tick(after) < 1e-3 * tick(before)) {
    rewind();
    playing_ = playing_ || at_stop || after.kind() == Kind::gan;
  } else if (after.stop() && natural_end(after) != natural_end(before)) {
    clock_ = std::min(clock_, natural_end(after));
    playing_ = (playing_ || at_stop) && clock_ < natural_end(after);
  }
  furthest_ = clock_;
}

}  // namespace saddle
