#pragma once

#include <deque>

#include "engine/scenario/scenario.h"

namespace saddle {

/// The scenario on the page, and its history. Each finished gesture is one step of undo.
class Document {
 public:
  using Shared = std::shared_ptr<const Scenario>;

  const Shared& current() const { return current_; }

  /// Throws a Refusal, and changes nothing, if this is no valid scenario.
  void replace(const Json& json) {
    current_ = std::make_shared<const Scenario>(json, current_.get());
  }

  /// Ends a gesture.
  void commit() {
    if (committed_ && committed_ != current_ && committed_->json() != current_->json()) {
      undo_.push_back(committed_);
      redo_.clear();
      // A scenario of five qubits a side may take a hundred megabytes.
      while (std::ssize(undo_) >
             (current_->game().can.scores && current_->game().size() > 512 ? 4 : 200))
        undo_.pop_front();
    }
    committed_ = current_;
  }

  bool can_undo() const { return !undo_.empty() || current_ != committed_; }
  bool can_redo() const { return !redo_.empty() && current_ == committed_; }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }

 private:
  void travel(std::deque<Shared>& from, std::deque<Shared>& to) {
    commit();
    if (from.empty()) return;
    to.push_back(current_);
    committed_ = current_ = from.back();
    from.pop_back();
  }

  Shared current_;
  Shared committed_;
  std::deque<Shared> undo_;
  std::deque<Shared> redo_;
};

}  // namespace saddle
