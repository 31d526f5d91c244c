#pragma once

#include <list>

#include "engine/studies/orders.h"

namespace saddle {

/// What runs in each worker thread. It gives each of its jobs a slice of time in turn.
class Worker {
 public:
  void receive(const Order& order);
  bool busy() const;
  /// Works for one slice. Returns a reply if one is due.
  std::optional<Reply> work();

 private:
  struct Entry {
    StartJob order;
    std::shared_ptr<const Scenario> scenario;
    std::unique_ptr<AnyJob> job;
    Bytes reported;
    bool pending = true;
    double quiet_until = 0;  ///< Progress is not reported before this time.
  };

  void obey(const SetScenario& order);
  void obey(const StartJob& order);
  void obey(const MoveJob& order);
  void obey(const HoldJob& order);
  void obey(const CancelJob& order);
  /// Null if the job has failed, or been cancelled.
  Entry* find(int id);
  static std::optional<Reply> slice(Entry& entry);

  std::shared_ptr<const Scenario> scenario_;
  std::list<Entry> entries_;
};

}  // namespace saddle
