#include "engine/simulation/simulation.h"

#include <ranges>

namespace saddle {
namespace {

constexpr std::size_t kCheckpointBytes = 16 << 20;
constexpr std::size_t kMaxCheckpoints = 128;
constexpr std::size_t kMaxSnapshots = 160;
constexpr Step kNever = static_cast<Step>(1e16);
constexpr Index kFilmFrames = 6;

std::unique_ptr<Observer> observer_for(Dynamics& dynamics, Vector reference) {
  if (dynamics.scenario().kind() == Kind::gan) return gan_observer(dynamics);
  if (dynamics.scenario().kind() == Kind::smooth) return smooth_observer(dynamics);
  return strategic_observer(dynamics, std::move(reference));
}

Columns joined(Columns first, const Columns& second) {
  first.append_range(second);
  return first;
}

/// Measuring costs several steps, so large games are measured less often.
Schedule schedule_for(const GameSpec& game) {
  if (game.kind == Kind::gan) return {100, 128};
  return game.size() <= 32 ? Schedule{1, 512} : Schedule{1, 64};
}

Index trail_length(const GameSpec& game) {
  return game.kind == Kind::gan ? 0 : game.size() <= 32 ? 8192 : 1024;
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, Index run, Vector reference, bool watched)
    : dynamics_(scenario, scenario.runs()[run]),
      observer_(observer_for(dynamics_, std::move(reference))),
      learner_(dynamics_.learner(observer_->tally())),
      columns_(joined(joined({"step", "time"}, observer_->coordinates()), observer_->measures())),
      schedule_(schedule_for(scenario.game())),
      row_(columns_.size()),
      trail_(watched ? trail_length(scenario.game()) : 0, 2 + std::ssize(observer_->coordinates())),
      checkpoints_(trail_.capacity() > 0 ? 1024 : kNever,
                   std::min(kMaxCheckpoints, kCheckpointBytes / learner_->bytes())),
      snapshots_(watched && scenario.kind() == Kind::gan ? 200 : kNever, kMaxSnapshots) {
  record(0);
}

bool Simulation::move_to(Step goal, const Deadline& deadline) {
  const double began = seconds_now();
  busy_seconds_ -= began;
  resume_from_checkpoint(goal);
  while (learner_->steps() < goal && !learner_->diverged()) {
    // A flow that is on its way to a step cannot stop short of it.
    const Step from = learner_->steps();
    if (asked_ <= from || !dynamics_.rule().is_continuous()) asked_ = next_stop(goal);
    learner_->advance(asked_, pacer_.effort());
    if (learner_->steps() == asked_ && !learner_->diverged()) record(goal);
    if (pacer_.spend(learner_->steps() == asked_ ? asked_ - from : pacer_.effort()) &&
        deadline.passed())
      break;
  }
  busy_seconds_ += seconds_now();
  return learner_->steps() >= goal || learner_->diverged();
}

// The trail is filled on the last stretch, so the checkpoint must lie that far before the goal.
void Simulation::resume_from_checkpoint(Step goal) {
  const Step now = learner_->steps();
  const bool overshot =
      dynamics_.rule().is_continuous() && !learner_->diverged() ? asked_ > goal : now > goal;
  const Learner& saved = *checkpoints_.values()[checkpoints_.before(goal - trail_.capacity())];
  if (!overshot && saved.steps() <= now) return;
  learner_ = saved.clone();
  asked_ = learner_->steps();
  trail_.clear();
  record(goal);
}

Step Simulation::next_stop(Step goal) const {
  const Step trail_start = std::max(goal - trail_.capacity(), learner_->steps() + 1);
  return std::min({trail_start, next_sample_, checkpoints_.due(), snapshots_.due()});
}

void Simulation::record(Step goal) {
  const Step step = learner_->steps();
  if (trail_.capacity() > 0) {
    if (step < goal - trail_.capacity()) trail_.clear();
    else trail_.push(locate());
  }
  if (step == next_sample_) {
    series_.append_range(measure());
    if (dynamics_.scenario().kind() == Kind::gan)
      seconds_.push_back(step == 0 ? 0 : static_cast<float>(busy_seconds_ + seconds_now()));
    next_sample_ = schedule_.next_after(step);
  }
  if (step == checkpoints_.due()) checkpoints_.push(learner_->clone());
  if (step != snapshots_.due()) return;
  Packet shot;
  if (snapshots_.spacing() != kNever) depict(shot);
  snapshots_.push(std::move(shot));
}

std::span<const double> Simulation::locate() {
  row_[0] = static_cast<double>(learner_->steps());
  row_[1] = learner_->time();
  const auto located = std::span(row_).first(2 + observer_->coordinates().size());
  observer_->locate(*learner_, located.subspan(2));
  return located;
}

std::span<const double> Simulation::measure() {
  observer_->measure(*learner_, std::span(row_).subspan(locate().size()));
  return row_;
}

std::size_t Simulation::rows_before(Step step) const {
  const auto rows = std::views::iota(0UZ, series_.size() / row_.size());
  return std::ranges::partition_point(rows,
                                      [&](std::size_t row) {
                                        return series_[row * row_.size()] <
                                               static_cast<double>(step);
                                      }) -
         rows.begin();
}

std::vector<double> Simulation::series() {
  std::vector<double> rows(std::from_range,
                           std::span(series_).first(rows_before(learner_->steps()) * row_.size()));
  rows.append_range(measure());
  return rows;
}

void Simulation::write_series(Packet& packet, Step step, std::span<const double> last) const {
  const auto rows = static_cast<Index>(rows_before(step));
  const std::span<float> out = packet.add("series", rows + 1, std::ssize(row_), columns_);
  std::ranges::copy(last, std::copy_n(series_.begin(), rows * row_.size(), out.begin()));
  if (dynamics_.scenario().kind() != Kind::gan) return;

  const std::span<float> seconds = packet.add("seconds", rows + 1, 1);
  std::copy_n(seconds_.begin(), rows, seconds.begin());
  seconds.back() = rows < std::ssize(seconds_) ? seconds_[rows] : static_cast<float>(busy_seconds_);
  // A film strip of evenly spaced snapshots, over all the training so far.
  const Index last_snapshot = std::ssize(snapshots_.values()) - 1;
  const Index frames = std::min(kFilmFrames, last_snapshot);
  for (Index k = 1; k <= frames; ++k) {
    const Packet& shot = snapshots_.values()[k * last_snapshot / frames];
    const Table samples = shot.table("samples");
    packet.add_points(numbered("film", k - 1),
                      Eigen::Matrix2Xf::Map(samples.row(0), 2, samples.rows() / 5));
    packet.head["film"].push_back(shot.head["steps"]);
  }
}

void Simulation::depict(Packet& packet) {
  packet.head.update({{"steps", learner_->steps()},
                      {"time", learner_->time()},
                      {"diverged", learner_->diverged()}});
  observer_->depict(*learner_, packet);
}

// The series comes first, since it changes least from frame to frame.
Packet Simulation::frame() {
  Packet packet;
  write_series(packet, learner_->steps(), measure());
  write_trail(packet);
  depict(packet);
  packet.head["seconds"] = busy_seconds_;
  return packet;
}

void Simulation::write_trail(Packet& packet) const {
  trail_.write(packet, "trail", joined({"step", "time"}, observer_->coordinates()));
}

Packet Simulation::snapshot(Step step) const {
  Packet packet = snapshots_.values()[snapshots_.before(step)];
  const Step taken = packet.head["steps"];
  const std::size_t row = rows_before(taken + 1) - 1;
  packet.head["seconds"] = seconds_[row];
  write_series(packet, taken, std::span(series_).subspan(row * row_.size(), row_.size()));
  return packet;
}

Json Simulation::result() {
  Json result{{"status", learner_->diverged() ? "diverged" : "finished"},
              {"steps", learner_->steps()},
              {"time", learner_->time()}};
  observer_->conclude(*learner_, result);
  return result;
}

}  // namespace saddle
