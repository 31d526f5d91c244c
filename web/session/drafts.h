#pragma once

#include <map>

#include "web/session/fault.h"

namespace saddle {

/// Text in the page's fields that is not yet part of the scenario: what is being typed, and what
/// was wrong when it was left. Drafts are tried together, so that fields which depend on each other
/// can be changed one after another.
class Drafts {
 public:
  /// Puts text into a scenario. It may be called after the frame's panels are drawn, and on another
  /// scenario than theirs, so it must not refer to either.
  using Setter = std::function<void(Edit& edit, const std::string& text)>;

  struct Draft {
    std::string text;
    Fault fault;         ///< Why it was last refused.
    bool plays = false;  ///< In the preview.
    std::string over;    ///< The field's value before the gesture.
    std::weak_ptr<const Scenario> tried_on;
  };

  Drafts(const Document& document, const Gallery& gallery)
      : document_(document), gallery_(gallery) {}

  /// Only the fields that a frame shows are tried.
  void begin_frame();
  /// A field's draft, if it has one. That goes once the `value` has changed in any other way; but a
  /// `formula` outlasts what is typed in other fields, since it may be waiting for their names.
  const Draft* show(const std::string& name, const std::string& value, const Setter& set,
                    bool formula);
  /// The whole text of a field, after a key.
  void type(const std::string& name, const std::string& value, const Setter& set, std::string text);

  /// Whether there has been a key since `resolve`.
  bool typed() const { return typed_; }
  /// Whether a draft on show has yet to be tried on the scenario as it is now.
  bool outdated() const;
  /// Whether the fields on show are those of the scenario as it is now.
  bool in_step() const { return shown_on_.lock() == document_.current(); }
  /// The scenario with all the drafts that it will take. The others get their faults.
  Revision resolve(const Document::Shared& base);
  /// Call once that scenario is on show.
  void mark_tried();

  /// Ends a gesture, which may have made a step of undo. What plays is a draft no longer.
  void commit(bool stepped);
  /// Ends a gesture in a field, and drops that field's draft.
  void cancel(const std::string& name);
  bool can_take_back() const;
  /// Drops the newest draft, if no step of undo is newer. Returns whether it did.
  bool take_back();
  void clear();

  /// Drops the drafts whose names start with this.
  void drop(std::string_view prefix);
  /// Follows the removal of one of a list of things, such as players, unless that edit is refused.
  /// Their fields' names start with a pattern, where `#` is the thing's index and `*` any word:
  /// `payoff.*.#`.
  void renumber(std::string pattern, Index removed);

 private:
  struct Field {
    std::string name;
    Setter set;
  };
  using Fields = std::vector<const Field*>;

  Change change_of(const Fields& fields) const;
  /// Builds on the revision, or else returns the refusal.
  std::optional<Refusal> apply(Revision& revision, const Fields& fields);
  bool apply_together(Revision& revision, Fields fields,
                      std::map<const Field*, std::string> own_refusals);

  const Document& document_;
  const Gallery& gallery_;
  std::map<std::string, Draft> drafts_;
  std::vector<Field> shown_;  // those with drafts, in the order of the page
  std::weak_ptr<const Scenario> shown_on_;
  std::vector<std::string> since_step_;  // in the order typed
  std::vector<std::pair<std::string, Index>> removals_;
  bool typed_ = false;
};

}  // namespace saddle
