#include "web/session/job_board.h"

#include <format>
#include <ranges>

#include "engine/simulation/deadline.h"

namespace saddle {
namespace {

/// How long an outdated job may keep going, in seconds.
constexpr double kPatience = 0.08;

/// Whether reports on one scenario can stand in for the other's until those arrive.
bool same_shape(const Scenario& a, const Scenario& b) {
  return a.kind() == b.kind() && a.counts_steps() == b.counts_steps() &&
         std::ranges::equal(a.game().slices, b.game().slices, {}, &Slice::size, &Slice::size);
}

/// Tells apart the jobs that figures on one page may want at once.
std::string slot_name(const Json& spec) {
  return std::format("{} {} {} {} {} {}", spec["job"].get_ref<const std::string&>(),
                     spec.value("trial", ""), spec.contains("y"),
                     spec.contains("window") ? spec["window"].size() : 0, spec.value("run", 0),
                     spec.value("part", 0));
}

}  // namespace

void JobBoard::send(int worker, const Json& order) {
  last_order_ = seconds_now();
  send_(worker, order);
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
}

const Packet& JobBoard::request(const Json& spec, Needs needs, double goal) {
  const std::string& job = spec["job"];
  Slot& slot = slots_[slot_name(spec)];
  slot.requested = true;
  Json wanted = spec;
  const bool wait = wanted.erase("wait") > 0;
  const int revision = revisions_[std::to_underlying(needs)];
  const std::string question = job == "run" ? question_ : "";
  const bool moved = std::exchange(slot.goal, goal) != goal || slot.question != question;
  slot.question = question;

  if (slot.revision != revision || slot.spec != wanted) {
    slot.packet.head["stale"] = true;
    if (!may_restart(slot, wait)) return slot.packet;
    if (slot.id != 0) send(slot.worker, {{"id", slot.id}, {"cancel", true}});
    slot.spec = std::move(wanted);
    slot.revision = revision;
    slot.revived = false;
    start(slot);
  } else if (moved || std::exchange(slot.outdated_since, std::nullopt)) {
    send(slot.worker, {{"id", slot.id}, {"goal", goal}, {"question", question}});
  }
  return slot.packet;
}

// During a drag the scenario changes on every frame. A job is let finish one report first, or
// one slower than a frame would never be heard from.
bool JobBoard::may_restart(Slot& slot, bool wait) const {
  const double now = seconds_now();
  if (!slot.outdated_since) slot.outdated_since = now;
  return now - *slot.outdated_since > kPatience ||
         (!wait && (slot.replied || now - slot.started > kPatience));
}

void JobBoard::start(Slot& slot) {
  if (slot.spec["job"] != "arrows") hold(false);
  slot.id = ++last_id_;
  slot.worker = place(slot.spec);
  slot.started = seconds_now();
  slot.outdated_since.reset();
  slot.replied = false;
  const int revision = revisions_[std::to_underlying(Needs::numbers)];
  if (std::exchange(sent_[slot.worker], revision) != revision)
    send(slot.worker, {{"scenario", scenario_->experiment()}});
  send(slot.worker,
       {{"id", slot.id}, {"spec", slot.spec}, {"goal", slot.goal}, {"question", slot.question}});
}

int JobBoard::place(const Json& spec) const {
  if (spec["job"] == "analysis" || spec["job"] == "mechanics") return cores_;
  if (spec.contains("run") || spec.contains("part"))
    return (spec.value("run", 0) + spec.value("part", 0)) % cores_;
  std::vector<int> loads(cores_);
  for (const Slot& slot : slots_ | std::views::values) {
    if (slot.worker < cores_ && slot.spec != spec)
      loads[slot.worker] += slot.spec.contains("run") ? 1 : 3;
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
    if (slot.id != 0) send(slot.worker, {{"id", slot.id}, {"cancel", true}});
    entry = slots_.erase(entry);
  }
}

std::string JobBoard::receive(Json head, std::span<const float> values) {
  for (Slot& slot : slots_ | std::views::values) {
    if (slot.id != head["id"]) continue;
    slot.replied = true;
    slot.packet.values.resize(head.value("kept", 0));
    slot.packet.values.append_range(values);
    slot.packet.head = std::move(head);
    return slot.outdated_since ? "" : slot.packet.head.value("error", "");
  }
  return "";
}

void JobBoard::hold(bool held) {
  if (std::exchange(held_, held) == held) return;
  for (const Slot& slot : slots_ | std::views::values) {
    if (slot.packet.head.contains("progress") && !is_done(slot.packet))
      send(slot.worker, {{"id", slot.id}, {"hold", held}});
  }
}

void JobBoard::revive(int worker) {
  sent_[worker] = 0;
  for (Slot& slot : slots_ | std::views::values) {
    if (slot.worker != worker || slot.id == 0 || slot.outdated_since) continue;
    if (std::exchange(slot.revived, true)) slot.packet = {{{"error", "its worker stopped twice"}}};
    else start(slot);
  }
}

bool JobBoard::waiting() const {
  return std::ranges::any_of(slots_ | std::views::values,
                             [](const Slot& slot) { return slot.outdated_since.has_value(); });
}

bool JobBoard::settled() const {
  return std::ranges::all_of(slots_ | std::views::values, [](const Slot& slot) {
    const Json& head = slot.packet.head;
    return head.contains("error") ||
           (is_current(slot.packet) && head["done"] == true && head["goal"] == slot.goal);
  });
}

}  // namespace saddle
