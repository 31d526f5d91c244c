#include "web/session/job_board.h"

#include <ranges>

#include "engine/base/deadline.h"
#include "engine/scenario/timeline.h"

namespace saddle {
namespace {

/// How long an outdated job may keep going, in seconds.
constexpr double kPatience = 0.08;

/// Whether reports on one scenario can stand in for the other's until those arrive.
bool same_shape(const Scenario& a, const Scenario& b) {
  return a.game().kind == b.game().kind && a.counts_steps() == b.counts_steps() &&
         std::ranges::equal(a.game().slices, b.game().slices, {}, &Slice::size, &Slice::size);
}

}  // namespace

void JobBoard::send(int worker, const Order& order, bool urgent) {
  last_order_ = seconds_now();
  send_(worker, encode(order), urgent);
}

// One slice of a large game can take a minute, and only ending its worker stops it. That is done
// unless it would lose work that is still wanted, or the training that the worker keeps.
void JobBoard::cancel(const Slot& slot) {
  if (slot.id == 0) return;
  const auto would_be_lost = [&](const Slot& other) {
    return &other != &slot && other.worker == slot.worker &&
           other.revision == revisions_[std::to_underlying(other.errand.needs)] &&
           seconds_now() - other.started > 1 &&
           (other.errand.traits.is_run || !other.mailbox.status().done);
  };
  send(slot.worker, CancelJob{slot.id},
       !training_.contains(slot.worker) &&
           std::ranges::none_of(slots_ | std::views::values, would_be_lost));
}

double JobBoard::since_last_order() const { return seconds_now() - last_order_; }

void JobBoard::set_scenario(std::shared_ptr<const Scenario> scenario) {
  if (scenario == scenario_) return;
  if (!scenario_ || !scenario->same_game(*scenario_)) ++revisions_[std::to_underlying(Needs::game)];
  if (!scenario_ || !scenario->same_numbers(*scenario_))
    ++revisions_[std::to_underlying(Needs::numbers)];
  if (scenario_ && !same_shape(*scenario, *scenario_)) {
    for (Slot& slot : slots_ | std::views::values) slot.requested = false;
    sweep();
  }
  scenario_ = std::move(scenario);
  if (scenario_->game().can.sampled) find_homes();
}

// A run stays with the worker that has its past, even if its number changes. Any other run goes to
// the worker with the fewest.
void JobBoard::find_homes() {
  std::vector<int> homes(scenario_->runs().size(), -1);
  for (Index run = 0; run < std::ssize(homes) && trained_; ++run) {
    if (const auto heritage = likest_run(*trained_, *scenario_, run); heritage.steps > 0)
      homes[run] = homes_[heritage.run];
  }
  for (int& home : homes) {
    const auto load = [&](int worker) { return std::ranges::count(homes, worker); };
    if (home < 0) home = std::ranges::min(std::views::iota(0, cores_), {}, load);
  }
  trained_ = scenario_;
  homes_ = std::move(homes);
}

Mailbox& JobBoard::fetch(Errand errand) {
  const Wanted wanted = errand.wanted;
  Slot& slot = slots_[{errand.study, wanted.variant, wanted.part}];
  slot.requested = true;
  const int revision = revisions_[std::to_underlying(errand.needs)];
  const Question question = errand.traits.is_run ? question_ : Question::none;
  const bool moved =
      std::exchange(slot.goal, wanted.goal) != wanted.goal || slot.question != question;
  slot.question = question;

  if (slot.revision != revision || slot.errand.request != errand.request) {
    slot.mailbox.outdate();
    if (!may_restart(slot, wanted.wait)) return slot.mailbox;
    cancel(slot);
    slot.errand = std::move(errand);
    slot.revision = revision;
    slot.revived = false;
    start(slot);
  } else if (moved || std::exchange(slot.outdated_since, std::nullopt)) {
    send(slot.worker, MoveJob{slot.id, slot.goal, question});
  }
  return slot.mailbox;
}

// During a drag the scenario changes on every frame. So a job may finish one report before it is
// restarted. Otherwise one that takes longer than a frame would never report.
bool JobBoard::may_restart(Slot& slot, bool wait) const {
  const double now = seconds_now();
  if (!slot.outdated_since) slot.outdated_since = now;
  return now - *slot.outdated_since > kPatience ||
         (!wait && (slot.replied || now - slot.started > kPatience));
}

void JobBoard::start(Slot& slot) {
  if (!slot.errand.traits.fleeting) hold(false);
  slot.id = ++last_id_;
  slot.worker = place(slot);
  slot.started = seconds_now();
  slot.outdated_since.reset();
  slot.replied = false;
  if (scenario_ != trained_) training_.erase(slot.worker);
  const int revision = revisions_[std::to_underlying(Needs::numbers)];
  if (std::exchange(sent_[slot.worker], revision) != revision)
    send(slot.worker, SetScenario{scenario_->experiment()});
  send(slot.worker, StartJob{slot.id, std::string(slot.errand.study), slot.errand.request,
                             slot.goal, slot.question});
}

// Parts go round the workers, and any other job to the one with the least to do.
int JobBoard::place(const Slot& slot) const {
  if (slot.errand.traits.long_slices) return cores_;
  if (slot.errand.traits.is_run && scenario_ == trained_) return homes_[*slot.errand.wanted.part];
  if (slot.errand.wanted.part) return static_cast<int>(*slot.errand.wanted.part % cores_);
  std::vector<int> loads(cores_);
  for (const Slot& other : slots_ | std::views::values) {
    if (other.worker < cores_ && &other != &slot)
      loads[other.worker] += other.errand.traits.is_run ? 1 : 3;
  }
  return static_cast<int>(std::ranges::min_element(loads) - loads.begin());
}

void JobBoard::sweep() {
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    Slot& slot = entry->second;
    if (std::exchange(slot.requested, false)) {
      ++entry;
      continue;
    }
    cancel(slot);
    entry = slots_.erase(entry);
  }
}

std::string JobBoard::receive(const Reply& reply) {
  for (Slot& slot : slots_ | std::views::values) {
    if (slot.id != reply.id) continue;
    slot.replied = true;
    slot.mailbox.deliver(reply);
    const bool has_stepped = reply.standing.goal > 0 && reply.standing.progress > 0;
    if (scenario_ == trained_ && slot.errand.traits.is_run && has_stepped)
      training_.insert(slot.worker);
    return slot.outdated_since ? "" : reply.standing.error;
  }
  return "";
}

void JobBoard::hold(bool held) {
  if (std::exchange(held_, held) == held) return;
  for (const Slot& slot : slots_ | std::views::values) {
    const Status& status = slot.mailbox.status();
    if (status.progress && !status.done && !slot.errand.traits.is_run)
      send(slot.worker, HoldJob{slot.id, held});
  }
}

void JobBoard::replace(int worker, bool died) {
  sent_[worker] = 0;
  training_.erase(worker);
  for (Slot& slot : slots_ | std::views::values) {
    if (slot.worker != worker || slot.id == 0 || slot.outdated_since) continue;
    if (died && std::exchange(slot.revived, true))
      slot.mailbox.deliver({slot.id, {.error = "its worker stopped twice"}});
    else start(slot);
  }
}

bool JobBoard::waiting() const {
  return std::ranges::any_of(slots_ | std::views::values,
                             [](const Slot& slot) { return slot.outdated_since.has_value(); });
}

bool JobBoard::settled() const {
  return std::ranges::all_of(slots_ | std::views::values, [](const Slot& slot) {
    return slot.mailbox.status().has_reached(slot.goal);
  });
}

}  // namespace saddle
