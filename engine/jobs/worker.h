#pragma once

#include <list>

#include "engine/jobs/job.h"

namespace saddle {

/// What runs in each worker thread: the jobs that it was given, a slice at a time, in turn.
///
/// An order is `{"scenario": …}`, which later jobs work on, or has a job's `id` and: a `spec`, to
/// start it; a `goal` and perhaps a `question`, to move it; `hold`; or `cancel`. A reply is the
/// job's report, with its `id`, the `goal` worked on, whether it is `done`, the `interval` to the
/// next report, and any `answer` or `error`. So many values as it says are `kept` are left out:
/// they begin the job's last report too.
class Worker {
 public:
  void receive(const Json& order);
  bool busy() const;
  /// Works for one slice. Returns a reply if one is due.
  std::optional<Packet> work();

 private:
  struct Entry {
    int id;
    std::shared_ptr<const Scenario> scenario;
    Json spec;
    std::unique_ptr<Job> job;
    double goal = 0;
    std::string question;
    std::vector<float> reported;
    bool pending = true;
    double quiet_until = 0;  ///< Progress is not reported before this time.
  };

  static std::optional<Packet> slice(Entry& entry);

  std::shared_ptr<const Scenario> scenario_;
  std::list<Entry> entries_;
};

}  // namespace saddle
