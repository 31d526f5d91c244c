#pragma once

#include <map>
#include <set>

#include "web/figures/shared/job_source.h"

namespace saddle {

/// Keeps the workers doing the jobs that figures ask for, and holds their latest reports.
class JobBoard final : public JobSource {
 public:
  /// If a worker is too busy to take an `urgent` order, it should be ended, and `replace` called.
  using Send = std::function<void(int worker, const Bytes& order, bool urgent)>;

  /// One more worker than `cores` is used: analyses, whose slices can be long, have their own.
  JobBoard(int cores, Send send) : cores_(cores), send_(std::move(send)), sent_(cores + 1) {}

  void set_scenario(std::shared_ptr<const Scenario> scenario);
  Mailbox& fetch(Errand errand) override;
  int workers() const override { return cores_; }
  /// Cancels the jobs that were not requested since the last sweep.
  void sweep();

  /// Takes a worker's reply. Returns the message of a job that failed, or else "".
  std::string receive(const Reply& reply);
  /// Gives a new worker the jobs of one that has gone. If it `died`, those that have killed one
  /// before are given up.
  void replace(int worker, bool died);
  /// Puts a question to every run, until it is replaced by none.
  void ask_runs(Question question) { question_ = question; }

  /// Stops the jobs that report progress, keeping what they have found, or lets them go on. A new
  /// job lets them go on too.
  void hold(bool held);
  bool held() const { return held_; }

  /// Whether some job is about to be started, without a reply to prompt it.
  bool waiting() const;
  /// Whether every job has done what was last asked of it.
  bool settled() const;
  /// In seconds.
  double since_last_order() const;

 private:
  struct Slot {
    Errand errand;
    int revision = -1;
    int id = 0;
    int worker = 0;
    double goal = 0;
    Question question = Question::none;
    Mailbox mailbox;
    double started = 0;
    std::optional<double> outdated_since;
    bool replied = true;
    bool requested = false;
    bool revived = false;
  };

  void send(int worker, const Order& order, bool urgent = false);
  void cancel(const Slot& slot);
  bool may_restart(Slot& slot, bool wait) const;
  void start(Slot& slot);
  int place(const Slot& slot) const;
  void find_homes();

  int cores_;
  Send send_;
  std::shared_ptr<const Scenario> scenario_;
  std::array<int, 2> revisions_{};  // by Needs
  std::vector<int> sent_;           // the revision of the numbers that each worker has
  std::map<std::tuple<std::string_view, int, std::optional<Index>>, Slot> slots_;
  // The last scenario with a sampled game, and the worker that keeps each of its runs' training.
  std::shared_ptr<const Scenario> trained_;
  std::vector<int> homes_;
  std::set<int> training_;  // the workers that have trained since they last had another game
  Question question_ = Question::none;
  int last_id_ = 0;
  double last_order_ = 0;
  bool held_ = false;
};

}  // namespace saddle
