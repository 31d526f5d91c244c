#pragma once

#include <deque>

#include "web/figures/printing.h"

namespace saddle {

/// One task of the command, as jobs that any threads may do in any order. Ask for its `text`, do
/// the jobs that this has ordered, and ask again until there is one.
class Batch final : private JobSource {
 public:
  /// The task is `run`, `series` or `figure`, with the module's options. Sweeps and seeds are split
  /// into so many parts.
  Batch(const Json& scenario, std::string task, Json options, int parts)
      : scenario_(scenario), task_(std::move(task)), options_(std::move(options)), parts_(parts) {}

  /// What each thread's Worker must receive first.
  Order opening() const { return SetScenario{scenario_.experiment()}; }
  std::optional<std::string> text();
  /// A job that no thread has yet.
  std::optional<Order> next_order();
  /// Returns whether that job is over. Throws a Refusal if it has failed.
  bool receive(const Reply& reply);
  /// Of the jobs since the last `text`.
  double progress() const;

 private:
  Mailbox& fetch(Errand errand) override;
  int workers() const override { return parts_; }
  std::optional<std::vector<Answer>> answers(const Vector& reference, Question question);
  std::optional<std::string> result();
  std::optional<std::string> figure();

  struct Entry {
    StartJob order;
    Mailbox mailbox;
  };

  Scenario scenario_;
  std::string task_;
  Json options_;
  int parts_;
  std::optional<Vector> reference_;  // of a series
  std::deque<Entry> entries_;        // by id
  std::size_t first_ = 0;            // the first since the last `text`
  std::size_t given_ = 0;
  Mailbox unstarted_;
};

/// The `every` of a series, from the module's options. 0 if there is none.
Step read_every(const Json& options);

}  // namespace saddle
