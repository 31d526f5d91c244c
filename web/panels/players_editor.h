#pragma once

#include "web/panels/edited_run.h"

namespace saddle {

/// The rules that suit a situation, for a menu.
Options rule_options(const Situation& situation, bool (*suits)(const RuleInfo&));
/// What each player of a run has of its own, folded away.
void players_editor(Form& form, const EditedRun& run);

}  // namespace saddle
