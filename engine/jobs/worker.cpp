#include "engine/jobs/worker.h"

#include <bit>

namespace saddle {
namespace {

constexpr double kSliceSeconds = 0.01;
constexpr double kReportInterval = 0.03;
/// Work lasts at least this many times as long as reporting on it.
constexpr double kWorkPerReport = 20;

/// A long run's series only grows, and to copy it again on each frame would cost the page most.
void leave_out_repeats(Packet& reply, std::vector<float>& last) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  const auto changed = std::ranges::mismatch(reply.values, last, {}, bits, bits).in1;
  reply.head["kept"] = changed - reply.values.begin();
  last = std::exchange(reply.values, std::vector(changed, reply.values.end()));
}

}  // namespace

void Worker::receive(const Json& order) {
  if (order.contains("scenario")) {
    scenario_ = std::make_shared<const Scenario>(order["scenario"], scenario_.get());
    return;
  }
  const int id = order["id"];
  if (order.contains("spec")) entries_.push_front({id, scenario_, order["spec"]});
  const auto entry = std::ranges::find(entries_, id, &Entry::id);
  if (entry == entries_.end()) return;
  entry->goal = order.value("goal", 0.0);
  entry->question = order.value("question", "");
  entry->pending = !order.value("hold", false);
  if (order.contains("cancel")) entries_.erase(entry);
}

bool Worker::busy() const { return std::ranges::any_of(entries_, &Entry::pending); }

std::optional<Packet> Worker::work() {
  const auto entry = std::ranges::find_if(entries_, &Entry::pending);
  if (entry == entries_.end()) return std::nullopt;
  entries_.splice(entries_.end(), entries_, entry);
  try {
    return slice(*entry);
  } catch (const std::exception& error) {
    const Packet failure{{{"id", entry->id}, {"error", error.what()}}};
    entries_.erase(entry);
    return failure;
  }
}

std::optional<Packet> Worker::slice(Entry& entry) {
  const Deadline deadline(kSliceSeconds);
  if (!entry.job) entry.job = make_job(*entry.scenario, entry.spec);
  const bool asked = !entry.question.empty();
  const bool done = asked ? entry.job->work_on(entry.question, entry.goal, deadline)
                          : entry.job->work(entry.goal, deadline);
  const double began = seconds_now();
  if (!done && began < entry.quiet_until) return std::nullopt;

  Packet reply = entry.job->report();
  leave_out_repeats(reply, entry.reported);
  reply.head.update({{"id", entry.id}, {"goal", entry.goal}, {"done", done}});
  if (done && asked) reply.head["answer"] = {{entry.question, entry.job->answer(entry.question)}};
  entry.pending = !done;
  const double interval = kReportInterval + kWorkPerReport * (seconds_now() - began);
  reply.head["interval"] = interval;
  entry.quiet_until = began + interval;
  return reply;
}

}  // namespace saddle
