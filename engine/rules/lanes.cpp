#include "engine/rules/lanes.h"

namespace saddle {

Lanes::Lanes(const CompiledStep& step)
    : step_(step),
      width_(step.kernel.width()),
      stream_width_(step.kernel.routine().feeds + step.kernel.routine().logs) {}

void Lanes::add(const CompiledStep& own, const Vector& start, double step_size, Random::Path noise,
                const Dial::Lists& dials) {
  runs_.push_back({noise});
  slots_.resize((count() + 1) / 2 * 2 * width_);
  Slots added = slots(count() - 1);
  added.setZero();
  added[CompiledStep::kStepSize] = step_size;
  own.w().of(added) = own.start().of(added) = start;
  own.memory().of(added) = own.blank_memory;
  for (Index slot = own.kernel.variables(); const Constant& constant : own.kernel.constants())
    added[slot++] = constant.under(dials);
}

void Lanes::remove(Index lane) {
  slots(lane) = slots(count() - 1);
  runs_[lane] = runs_.back();
  runs_.pop_back();
}

// The steps of every other run lie evenly along the stream.
void Lanes::feed(Index first_lane) {
  const Index columns = (count() + 1 - first_lane) / 2 * taken_;
  streams_.resize(std::max<std::size_t>(streams_.size(), columns));
  Random* next = streams_.data();
  for (Index lane = first_lane; lane < count(); lane += 2) {
    const Random::Path noise = runs_[lane].noise;
    const Step before = steps(lane);
    for (Index step = 1; step <= taken_; ++step) *next++ = Random(noise, before + step);
  }
  Random::first_normals(
      {streams_.data(), next},
      {&stream_[first_lane], step_.kernel.routine().feeds, columns, {stream_index(0, 1), 2}});
}

bool Lanes::is_sound(const Slots& own) const {
  double square = own[CompiledStep::kUnsound];
  for (Index i = step_.w().begin; i < step_.w().end(); ++i) square += own[i] * own[i];
  return std::isfinite(square);
}

void Lanes::advance(int steps) {
  const Index pairs = (count() + 1) / 2;
  taken_ = steps;
  stream_.resize(std::max<std::size_t>(stream_.size(), stream_index(2 * pairs, 0)));
  for (Index lane = 0; lane < std::min<Index>(count(), 2) && step_.kernel.routine().feeds > 0;
       ++lane)
    feed(lane);
  saved_ = slots_;
  step_.kernel.run(slots_.data(), pairs, steps, stream_.data());
  for (Index lane = 0; lane < count(); ++lane) {
    runs_[lane].begun = steps;
    runs_[lane].diverged = !is_sound(slots(lane));
    if (runs_[lane].diverged) go_back_before_divergence(lane);
  }
}

// The kernel has no branch, so the run's pair takes its steps again, one at a time.
void Lanes::go_back_before_divergence(Index lane) {
  const double* const first = first_slot(saved_, lane - lane % 2);
  std::vector<double> pair(first, first + 2 * width_);
  const Slots again(first_slot(pair, lane % 2), width_);
  int& begun = runs_[lane].begun = 0;
  do {
    slots(lane) = again;
    step_.kernel.run(pair.data(), 1, 1, stream_.data() + stream_index(lane - lane % 2, begun++));
  } while (is_sound(again));
}

Lanes::Log Lanes::log(Index lane) const {
  const Routine& routine = step_.kernel.routine();
  return {&stream_[stream_index(lane, 0) + 2 * routine.feeds],
          routine.logs,
          runs_[lane].begun,
          {stream_index(0, 1), 2}};
}

}  // namespace saddle
