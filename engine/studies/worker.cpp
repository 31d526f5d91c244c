#include "engine/studies/worker.h"

#include <cstring>

namespace saddle {
namespace {

constexpr double kSliceSeconds = 0.01;
constexpr double kReportInterval = 0.03;
/// Between two reports, a job works at least this many times as long as the last report took.
constexpr double kWorkPerReport = 20;

/// How many bytes two reports begin with alike, in whole words.
std::size_t shared_start(const Bytes& a, const Bytes& b) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t count = 0;
  while (count + word <= most && std::memcmp(&a[count], &b[count], word) == 0) count += word;
  return count;
}

}  // namespace

void Worker::receive(const Order& order) {
  std::visit([this](const auto& one) { obey(one); }, order);
}

void Worker::obey(const SetScenario& order) {
  scenario_ = std::make_shared<const Scenario>(order.experiment, scenario_.get());
}

void Worker::obey(const StartJob& order) { entries_.push_front({order, scenario_}); }

void Worker::obey(const MoveJob& order) {
  Entry* entry = find(order.id);
  if (entry == nullptr) return;
  entry->order.goal = order.goal;
  entry->order.question = order.question;
  entry->pending = true;
}

void Worker::obey(const HoldJob& order) {
  if (Entry* entry = find(order.id)) entry->pending = !order.held;
}

void Worker::obey(const CancelJob& order) {
  entries_.remove_if([&](const Entry& entry) { return entry.order.id == order.id; });
}

Worker::Entry* Worker::find(int id) {
  const auto entry = std::ranges::find(entries_, id, [](const Entry& one) { return one.order.id; });
  return entry == entries_.end() ? nullptr : &*entry;
}

bool Worker::busy() const { return std::ranges::any_of(entries_, &Entry::pending); }

std::optional<Reply> Worker::work() {
  const auto entry = std::ranges::find_if(entries_, &Entry::pending);
  if (entry == entries_.end()) return std::nullopt;
  entries_.splice(entries_.end(), entries_, entry);
  try {
    return slice(*entry);
  } catch (const std::exception& error) {
    const Reply failure{entry->order.id, {.error = error.what()}};
    entries_.erase(entry);
    return failure;
  }
}

std::optional<Reply> Worker::slice(Entry& entry) {
  const Deadline deadline(kSliceSeconds);
  const StartJob& order = entry.order;
  if (!entry.job) entry.job = start_job(order.study, *entry.scenario, order.request);
  entry.job->ask(order.question);
  const bool done = entry.job->work(order.goal, deadline);
  const double began = seconds_now();
  if (!done && began < entry.quiet_until) return std::nullopt;

  // A long run's series only grows, and to send it whole on each frame would cost the page most.
  Bytes report = entry.job->encoded_report();
  const std::size_t kept = shared_start(report, entry.reported);
  Reply reply{order.id,
              {order.goal, done, entry.job->progress()},
              kept,
              {report.begin() + kept, report.end()}};
  entry.reported = std::move(report);
  entry.pending = !done;
  reply.standing.interval = kReportInterval + kWorkPerReport * (seconds_now() - began);
  entry.quiet_until = began + reply.standing.interval;
  return reply;
}

}  // namespace saddle
