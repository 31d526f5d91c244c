#pragma once

#include "web/panels/form.h"

namespace saddle {

/// The players of a classical game, and their strategies.
void table_shape_editor(Form& form);
/// The field for a strategy's name.
void strategy_field(Form& form, const Named& id, Box box, const Controls::FieldLook& look,
                    int player, Index strategy);

}  // namespace saddle
