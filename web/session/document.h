#pragma once

#include <deque>

#include "engine/scenario/scenario.h"

namespace saddle {

/// The scenario on the page, and its history. Each finished gesture is one step of undo.
class Document {
 public:
  using Shared = std::shared_ptr<const Scenario>;

  /// What plays. During a gesture it is a preview.
  const Shared& current() const { return current_; }
  /// As it was when the gesture began.
  const Shared& committed() const { return committed_; }

  void show(Shared scenario) { current_ = std::move(scenario); }

  /// Ends a gesture. Returns whether it has changed anything.
  bool commit() {
    const bool changed =
        committed_ && committed_ != current_ && committed_->json() != current_->json();
    if (changed) {
      undo_.push_back(committed_);
      redo_.clear();
      // A scenario of five qubits a side may take a hundred megabytes.
      while (std::ssize(undo_) >
             (current_->game().can.scores && current_->game().size() > 512 ? 4 : 200))
        undo_.pop_front();
    }
    committed_ = current_;
    return changed;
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
