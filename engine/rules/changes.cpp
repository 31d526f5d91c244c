#include "engine/rules/changes.h"

#include <fmt/format.h>

#include "engine/formula/rule_program.h"
#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

/// The keys that decide a phase's steps.
Json stepping_keys(const RunSpec& phase) {
  Json keys = phase.unchanging();
  keys.erase(kLabelKey);
  keys.erase(kMeasureKey);
  return keys;
}

/// A key that only the old rule or optimiser had goes with it, and null removes any other.
Json with_change(const RunSpec& before, const Node& change) {
  Json run = stepping_keys(before);
  const auto replaces = [&](std::string_view key) {
    return change.has(key) && change[key].json() != run.value(key, Json());
  };
  if (replaces("rule")) {
    for (const Setting& setting : before.rule->settings) run.erase(setting.id);
    run.erase(kFormulaKey);
  }
  if (replaces("optimizer")) run.erase("momentum");
  for (const auto& [key, value] : change.json().items()) {
    if (value.is_null()) run.erase(key);
    else if (key != kAtKey) run[key] = value;
  }
  return run;
}

Step read_step_of(const Node& change, const RunSpec& before) {
  if (!change.has(kAtKey)) change.refuse(R"(it needs "at": the steps after which it applies)");
  const Step at = whole(kAtKey, "", "", 0, {0, 1e15}, {}).read(change);
  if (before.since > 0 && at <= before.since)
    change[kAtKey].refuse(fmt::format("changes go in order, and the last was at {}", before.since));
  return at;
}

bool has_same_rules(const RunSpec& a, const RunSpec& b) {
  return std::ranges::equal(a.rules(), b.rules(), [](const RunSpec& one, const RunSpec& other) {
    return one.formula && other.formula
               ? one.formula->program->does_the_same_as(*other.formula->program)
               : one.rule == other.rule;
  });
}

/// What a rule or an optimiser remembers lasts for as long as it stays in use.
void date_memories(RunSpec& phase, const RunSpec& before, Index players) {
  phase.rule_since = has_same_rules(phase, before) ? before.rule_since : phase.since;
  for (Index i = 0; i < players; ++i) {
    const OptimizerSpec& old = before.optimizer_of(i);
    OptimizerSpec& own = phase.players.empty() ? phase.optimizer : phase.players[i].optimizer;
    own.since = std::max(own.since, own.descent == old.descent ? old.since : phase.since);
  }
}

RunSpec read_phase(const Node& change, const RunSpec& before, const RunContext& context) {
  change.expect_object();
  const Step at = read_step_of(change, before);
  for (const std::string_view key : {kLabelKey, kMeasureKey, kChangesKey}) {
    if (change.has(key)) change[key].refuse("this belongs to the whole run, and cannot change");
  }
  const Json keys = with_change(before, change);
  const Node written(keys, change.place());
  if (const RuleInfo& rule = read_rule(written); rule.motion != Motion::stepped)
    change.refuse(
        fmt::format("\"{}\" takes no steps of size η, so a run cannot change to it", rule.id));
  RunSpec phase = read_run(written, context);
  if (phase.scoring.regularizer.q != before.scoring.regularizer.q)
    change.refuse("the regulariser cannot change, since the same scores would be other strategies");
  phase.since = at;
  date_memories(phase, before, std::ssize(context.players));
  return phase;
}

/// With the defaults that its rule or optimiser brings.
Json saved_change(const Node& change, const RunSpec& before, const RunSpec& phase) {
  Json saved = change.json();
  const Json written = with_change(before, change);
  for (const auto& [key, value] : phase.json.items()) {
    if (value != written.value(key, Json())) saved[key] = value;
  }
  return saved;
}

}  // namespace

void add_changes(RunSpec& run, const Node& list, const RunContext& context) {
  const Index count = list.expect_list(0, kMaxChanges, "changes");
  if (count > 0 && run.rule->motion != Motion::stepped)
    list.refuse(fmt::format("\"{}\" takes no steps of size η, so it cannot change on the way",
                            run.rule->id));
  RunSpec* last = &run;
  for (Index i = 0; i < count; ++i) {
    const auto phase = std::make_shared<RunSpec>(read_phase(list.at(i), *last, context));
    run.json[kChangesKey].push_back(saved_change(list.at(i), *last, *phase));
    run.traits.plain_descent = false;
    std::exchange(last, phase.get())->next = phase;
  }
}

Json change_between(const RunSpec& before, const RunSpec& after) {
  const Json wanted = stepping_keys(after);
  Json change = Json::object();
  // The second pass sees what the first has taken away with a rule or an optimiser.
  for (int pass = 0; pass < 2; ++pass) {
    const Json reached = with_change(before, Node(change, ""));
    for (const auto& [key, value] : wanted.items()) {
      if (value != reached.value(key, Json())) change[key] = value;
    }
  }
  const Json reached = with_change(before, Node(change, ""));
  for (const auto& [key, value] : reached.items()) {
    if (!wanted.contains(key)) change[key] = nullptr;
  }
  return change;
}

Step steps_in_common(const RunSpec& a, const RunSpec& b) {
  const auto same_parameters = [](const RunSpec& one, const RunSpec& other) {
    return !one.formula || one.formula->parameters == other.formula->parameters;
  };
  if (a.since != b.since || !change_between(a, b).empty() ||
      !std::ranges::equal(a.rules(), b.rules(), same_parameters))
    return std::min(a.since, b.since);
  return a.next && b.next ? steps_in_common(*a.next, *b.next) : std::min(a.until(), b.until());
}

}  // namespace saddle
