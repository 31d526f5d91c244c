#include "engine/scenario/change_edits.h"

#include <fmt/format.h>

#include "engine/rules/changes.h"
#include "engine/rules/run_reader.h"
#include "engine/scenario/player_edits.h"
#include "engine/scenario/timeline.h"

namespace saddle {
namespace {

RunSpec read_as_run(const Json& keys, Index run, const Scenario& scenario) {
  return read_run(Node(keys, fmt::format("runs[{}]", run)), scenario.context());
}

/// Makes the run go on with these keys after so many steps, in place of any change there.
void put_phase(Json& written, Index run, Step steps, const Json& keys, const Scenario& scenario) {
  const RunSpec whole = read_as_run(written, run, scenario);
  const Json differences = change_between(whole.phase_of(steps), read_as_run(keys, run, scenario));
  std::vector<Json> changes = whole.json.value(kChangesKey, Json::array());
  std::erase_if(changes, [&](const Json& other) { return other[kAtKey] == steps; });
  if (!differences.empty()) changes.emplace_back(Json{{kAtKey, steps}}).update(differences);
  std::ranges::sort(changes, {}, [](const Json& one) { return one[kAtKey].get<Step>(); });
  written[kChangesKey] = changes;
}

/// A change at or past the stop would never play, so the stop moves to a later step.
void make_room(Edit& edit, Index run, Step steps, Step later) {
  const Scenario& scenario = edit.before;
  const RunSpec& spec = scenario.runs()[run];
  if (!scenario.stop() || steps < steps_at(scenario, spec, scenario.stop()->amount)) return;
  if (scenario.stop()->in_steps) set_stop(edit.json, true, later);
  else set_stop(edit.json, false, moment_after(scenario, spec, later));
}

}  // namespace

void edit_from(Edit& edit, Index run, Step steps, const std::function<void(Edit&)>& change) {
  Json written = edit.json["runs"][run];
  Json then = edit.json;
  then["runs"][run] =
      read_as_run(written, run, Scenario(then, &edit.before)).phase_of(steps + 1).unchanging();
  const Scenario before(then, &edit.before);
  Edit inner(before);
  change(inner);
  for (const std::string& remark : inner.remarks) edit.remark(remark);
  // The edit may have brought a parameter, which the new phase needs.
  const Json keys = std::exchange(inner.json["runs"][run], written);
  put_phase(written, run, steps, keys, Scenario(inner.json, &before));
  edit.json = std::move(inner.json);
  edit.json["runs"][run] = std::move(written);
  make_room(edit, run, steps, 2 * steps);
}

void step_alone(Edit& edit, Index run, Step steps, int player) {
  const RunSpec& whole = edit.before.runs()[run];
  const int count = edit.before.game().count();
  Json alone = whole.phase_of(steps + 1).unchanging();
  for (int i = 0; i < count; ++i) {
    Json& own = written_player(alone, count, i);
    if (i != player) own[kRateId] = 0;
    else if (own.value(kRateId, 1.0) == 0) own.erase(kRateId);
  }
  Json& written = edit.json["runs"][run];
  put_phase(written, run, steps, alone, edit.before);
  put_phase(written, run, steps + 1, whole.phase_of(steps + 2).unchanging(), edit.before);
  make_room(edit, run, steps, steps + 1);
}

void remove_changes(Json& scenario, Index run, Index first, Index end) {
  Json& changes = scenario["runs"][run][kChangesKey];
  changes.erase(changes.begin() + first, changes.begin() + end);
}

}  // namespace saddle
