#pragma once

#include "engine/scenario/change_edits.h"
#include "web/panels/form.h"

namespace saddle {

/// A run as its controls show and change it: from its start, or from the clock on.
struct EditedRun {
  EditedRun(Form& form, Index index);

  /// A setter of the run's keys that applies from then on.
  template <class... Values>
  std::function<void(Edit&, const Values&...)> timed(auto set) const {
    if (!from) return set;
    return [set, run = index, steps = *from](Edit& edit, const Values&... values) {
      edit_from(edit, run, steps, [&](Edit& then) { set(then, values...); });
    };
  }
  Form::Setter setter(std::string_view key) const;

  Index index;
  std::optional<Step> from;  ///< The steps after which an edit applies.
  const RunSpec& spec;       ///< The phase that is shown.
};

/// The choice between the two, if any run can change on the way.
void timing_select(Form& form);
/// A row for each of a run's changes, by which to go there or remove it.
void change_list(Form& form, Index run);

}  // namespace saddle
