#include "engine/simulation/simulation.h"

#include "engine/families/columns.h"
#include "engine/simulation/costly_measures.h"

namespace saddle {
namespace {

constexpr Step kNever = static_cast<Step>(1e16);

Columns joined(Columns first, const Columns& second) {
  first.append_range(second);
  return first;
}

/// A run with snapshots is slow, so its checkpoints are closer and may take more room.
Archive<std::unique_ptr<Process>> checkpoints_for(const Process& process, bool watched, bool slow) {
  const std::size_t bytes = (slow ? 128 : 16) << 20;
  return {!watched ? kNever : slow ? 100 : 1024, std::min(128UZ, bytes / process.bytes())};
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, Index run, Vector reference, bool watched,
                       Step every)
    : scenario_(scenario),
      dynamics_(scenario.dynamics(scenario.runs()[run])),
      observer_(dynamics_->observer(std::move(reference))),
      process_(dynamics_->process(observer_->tally())),
      series_(joined(located_columns(), observer_->measures()),
              every > 0
                  ? Schedule::every(every)
                  : Schedule{observer_->resolution().finest, observer_->resolution().per_doubling}),
      row_(series_.columns().size()),
      glimpse_due_(watched ? 0 : kNever),
      latest_(watched ? observer_->resolution().trail : 0, 2 + coordinate_count()),
      outline_(latest_.capacity() / 2),
      checkpoints_(checkpoints_for(*process_, watched, observer_->resolution().snapshots > 0)) {
  if (watched && observer_->resolution().snapshots > 0)
    snapshots_.emplace(observer_->resolution().snapshots);
  record(0);
}

void Simulation::inherit(const Simulation& other, Step steps) {
  const Process& last = other.frontier_ ? *other.frontier_ : *other.process_;
  // A run that has diverged has begun one step more.
  const bool whole = last.steps() + (last.diverged() ? 1 : 0) <= steps;
  steps = std::min(steps, last.steps());
  (series_ = other.series_).cut_after(steps);
  glimpse_due_ = series_.due();
  snapshots_->copy(*other.snapshots_, steps, series_);
  checkpoints_.copy(other.checkpoints_, steps,
                    [&](const auto& saved) { return dynamics_->taken_over(*saved); });
  process_ = whole ? dynamics_->taken_over(last) : checkpoints_.values().back()->clone();
  busy_seconds_ = snapshots_->seconds_at(steps, series_);
}

bool Simulation::move_to(Step goal, const Deadline& deadline) {
  resume_from_checkpoint(goal);
  const double spent = busy_seconds_;
  // While the work goes on, the time so far is this plus the present time.
  busy_seconds_ -= seconds_now();
  while (process_->steps() < goal && !process_->diverged()) {
    // A flow that is on its way to a step cannot stop short of it.
    const Step from = process_->steps();
    if (asked_ <= from || !dynamics_->rule().is_continuous()) asked_ = next_stop(goal);
    process_->advance(asked_, pacer_.effort());
    if (process_->steps() == asked_ && !process_->diverged()) record(goal);
    if (pacer_.spend(process_->steps() == asked_ ? asked_ - from : pacer_.effort()) &&
        deadline.passed())
      break;
  }
  busy_seconds_ = frontier_ ? spent : busy_seconds_ + seconds_now();
  return process_->steps() >= goal || process_->diverged();
}

// The trail is filled on the last stretch, so the checkpoint must lie that far before the goal.
void Simulation::resume_from_checkpoint(Step goal) {
  if (frontier_ && frontier_->steps() <= goal) process_ = std::move(frontier_);
  const Step now = process_->steps();
  const bool overshot =
      dynamics_->rule().is_continuous() && !process_->diverged() ? asked_ > goal : now > goal;
  const Process& saved = *checkpoints_.values()[checkpoints_.before(goal - latest_.capacity())];
  if (!overshot && saved.steps() <= now) return;
  if (snapshots_ && !frontier_ && overshot) frontier_ = std::move(process_);
  process_ = saved.clone();
  asked_ = process_->steps();
  latest_.clear();
  record(goal);
}

Step Simulation::next_stop(Step goal) const {
  const Step trail_start = std::max(goal - latest_.capacity(), process_->steps() + 1);
  return std::min({trail_start, series_.due(), glimpse_due_, checkpoints_.due(),
                   snapshots_ ? snapshots_->due() : kNever});
}

void Simulation::record(Step goal) {
  const Step step = process_->steps();
  if (latest_.capacity() > 0) {
    if (step < goal - latest_.capacity()) latest_.clear();
    else latest_.push(locate());
  }
  if (step == series_.due() || step == glimpse_due_) sample();
  if (step == checkpoints_.due()) checkpoints_.push(process_->clone());
  if (snapshots_ && step == snapshots_->due()) snapshots_->push(portray());
}

void Simulation::sample() {
  const Step step = process_->steps();
  const bool kept = step == series_.due();
  const std::span<const double> row = measure();
  if (glimpse_due_ != kNever) {
    const Resolution& resolution = observer_->resolution();
    glimpse_due_ =
        Schedule{resolution.finest, resolution.per_doubling * resolution.glimpses}.next_after(step);
    series_.glimpse(row);
    if (latest_.capacity() > 0) outline_.visit(row.first(2 + coordinate_count()), kept);
  }
  if (!kept) return;
  series_.push(row);
  if (snapshots_) snapshots_->time_row(step == 0 ? 0 : busy_seconds_ + seconds_now());
}

Columns Simulation::located_columns() const {
  return joined({std::string(column::kStep), std::string(column::kTime)}, observer_->coordinates());
}

std::span<const double> Simulation::locate() {
  row_[0] = static_cast<double>(process_->steps());
  row_[1] = process_->time();
  const auto located = std::span(row_).first(2 + observer_->coordinates().size());
  observer_->locate(*process_, located.subspan(2));
  return located;
}

std::span<const double> Simulation::measure() {
  observer_->measure(*process_, std::span(row_).subspan(locate().size()));
  return row_;
}

double Simulation::measured(std::string_view column) {
  const auto named = observer_->named_measures(*process_);
  const auto found = named.find(column);
  return found == named.end() ? kAbsent : found->second;
}

RunSeries Simulation::series() {
  return {std::string(dynamics_->rule().id), series_.columns(), series_.ending_in(measure())};
}

Frame Simulation::portray() {
  return {.portrayal = observer_->portray(*process_),
          .steps = process_->steps(),
          .time = process_->time(),
          .diverged = process_->diverged(),
          .ended = process_->steps() == dynamics_->last_step()};
}

Frame Simulation::frame() {
  Table series = series_.table_ending_in(measure());
  Frame frame = portray();
  frame.series = std::move(series);
  frame.trail = trail();
  frame.seconds = frontier_ ? snapshots_->seconds_at(frame.steps, series_) : busy_seconds_;
  if (snapshots_) snapshots_->complete(frame, series_);
  return frame;
}

Frame Simulation::frame_toward(Step goal) {
  const bool nearer =
      snapshots_ && !process_->diverged() && snapshots_->step_before(goal) > process_->steps();
  return nearer ? snapshots_->at(goal, series_) : frame();
}

Json Simulation::result(bool with_weights) {
  Json result{{"status", process_->diverged() ? "diverged" : "finished"},
              {"steps", process_->steps()},
              {"time", process_->time()}};
  observer_->conclude(*process_, result);
  if (Json state = with_weights ? weights() : Json(); !state.is_null())
    result["state"] = std::move(state);
  add_costly_measures(scenario_, dynamics_->run(), result["measures"]);
  return result;
}

}  // namespace saddle
