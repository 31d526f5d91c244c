#include "web/panels/edited_run.h"

#include <fmt/format.h>

#include "engine/scenario/run_edits.h"
#include "engine/scenario/timeline.h"
#include "web/figures/shared/names.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

constexpr Index kListedChanges = 4;

bool takes_steps(const RunSpec& run) { return run.rule->motion == Motion::stepped; }

std::optional<Step> steps_before_edit(Form& form, const RunSpec& run) {
  const Step steps = steps_at(form.scenario(), run, form.session().clock());
  return form.session().edits_from_now() && takes_steps(run) && steps > 0 ? std::optional(steps)
                                                                          : std::nullopt;
}

}  // namespace

EditedRun::EditedRun(Form& form, Index index)
    : index(index),
      from(steps_before_edit(form, form.scenario().runs()[index])),
      spec(form.scenario().runs()[index].phase_of(from ? *from + 1 : 0)) {}

Form::Setter EditedRun::setter(std::string_view key) const {
  return timed<Json>([key, run = index](Edit& edit, const Json& value) {
    set_run_setting(edit, run, key, value);
  });
}

void timing_select(Form& form) {
  if (std::ranges::none_of(form.scenario().runs(), takes_steps)) return;
  const auto chosen =
      form.choice({"run.timing", "Edits apply",
                   "When a change of a stepped run's rule or settings takes effect."},
                  {{"start", "From the start", "The run is played again."},
                   {"now", "From now on",
                    "The run goes on from where it is. The change is marked on the timeline, and "
                    "kept in the link."}},
                  form.session().edits_from_now() ? "now" : "start");
  if (chosen) form.session().set_edits_from_now(chosen == "now");
}

// The oldest of many share one row.
void change_list(Form& form, Index run) {
  const RunSpec& whole = form.scenario().runs()[run];
  const std::vector<const RunSpec*> phases = whole.phases();
  const Index count = std::ssize(phases) - 1;
  for (Index first = 0, end = std::max<Index>(count - kListedChanges + 1, 1); end <= count;
       first = end++) {
    const Step steps = phases[first]->until();
    const std::string name = fmt::format("run.{}.changes.{}", run, first);
    const std::string words =
        fmt::format("At {}: {}", count_text(static_cast<double>(steps)),
                    end - first > 1 ? fmt::format("{} changes", end - first)
                                    : change_text(form.scenario(), *phases[first]));
    Box box = form.row(22, 2);
    const Box remove = box.cut_right(28).inset(4, 0, 0, 0);
    const auto pointer =
        form.ui().interact({name, words, "Goes to that moment."}, {Role::button}, box);
    form.ui().paint().diamond(box.cut_left(26).centre() - Point(3, 0), 5,
                              form.ui().theme().series(run));
    form.ui().paint().line(box, words, TextStyle::body,
                           pointer.hovered ? form.ui().theme().accent : form.ui().theme().ink);
    if (pointer.released || !pointer.action.is_null()) {
      form.session().playback().pause();
      form.session().playback().seek(moment_after(form.scenario(), whole, steps));
    }
    if (form.remover({name + ".remove", "Remove: " + words, "The run goes on as it did before."},
                     remove))
      form.session().edit([&](Edit& edit) { remove_changes(edit.json, run, first, end); });
  }
}

}  // namespace saddle
