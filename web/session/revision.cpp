#include "web/session/revision.h"

#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

/// A game is the same one under other names for its strategies and players.
Json unnamed(Json game) {
  game.erase("strategies");
  if (game.contains("players") && game["players"].front().is_string()) game.erase("players");
  return game;
}

}  // namespace

void Gallery::withdraw_claims(Edit& edit) const {
  const Scenario& before = edit.before;
  for (const Json& entry : entries) {
    const bool titled = entry.value("title", "") == before.title();
    const bool noted = entry.value("notes", "") == before.notes();
    if ((!titled && !noted) || !before.steps().empty()) continue;
    const Json game = unnamed(before.game().json);
    if (unnamed(written_game(edit.json)) == game || unnamed(Scenario(entry).game().json) != game)
      continue;
    if (titled) set_title(edit.json, "");
    if (noted) set_notes(edit.json, "");
  }
}

// A paused moment belongs to the link that it came in, so an edit drops it. An edit that sets one
// only moves the clock.
Revision revised(const Revision& from, const Change& change, const Gallery& gallery) {
  Edit edit(*from.scenario);
  edit.remarks = from.remarks;
  const Json untouched = take_moment(edit.json) ? edit.json : Json();
  change(edit);
  if (edit.json == untouched) return from;
  gallery.withdraw_claims(edit);
  const auto moment = take_moment(edit.json);
  return {std::make_shared<const Scenario>(
              with_step_following(edit.before.json(), std::move(edit.json)), &edit.before),
          std::move(edit.remarks), moment ? moment : from.moment};
}

}  // namespace saddle
