#include "web/panels/gan_editor.h"

#include <fmt/format.h>

#include "engine/scenario/gan_edits.h"
#include "web/panels/edited_run.h"

namespace saddle {
namespace {

/// While edits apply from now on, the game's loss changes for every run without a new start.
void loss_from_now(Form& form) {
  const auto& game = form.scenario().game().as<GanSpec>();
  const auto id_of = [](GanLoss loss) {
    return loss_setting().options[std::to_underlying(loss)].id;
  };
  form.setting(name_of(GanPart::game), loss_setting(),
               id_of(game.loss_of(EditedRun(form, form.scenario().focus()).spec)),
               [&](Edit& edit, const Json& loss) {
                 for (Index run = 0; run < std::ssize(form.scenario().runs()); ++run)
                   EditedRun(form, run).setter(kLossId)(
                       edit, loss == id_of(game.loss) ? own_loss_setting().fallback : loss);
               });
}

void gan_controls(Form& form, GanPart part, const Settings& settings, bool rare = false) {
  const auto& game = form.scenario().game().as<GanSpec>();
  for (const Setting& setting : settings) {
    if (setting.rare != rare) continue;
    if (setting.id == kLossId && EditedRun(form, form.scenario().focus()).from) {
      loss_from_now(form);
      continue;
    }
    form.setting(
        name_of(part), setting, gan_value(game, part, setting),
        [part, setting](Edit& edit, const Json& value) {
          set_gan_setting(edit, part, setting, value);
        },
        [&](double value) { return nearest_gan_value(game, setting, value); });
  }
}

void data_editor(Form& form) {
  const auto& game = form.scenario().game().as<GanSpec>();
  gan_controls(form, GanPart::data, data_settings(game.shape));
  if (game.list_key().empty()) return;
  Session& session = form.session();
  if (game.shape == DataShape::points &&
      form.ui().checkbox({"data.pen", "Draw on the figure",
                          "Lets the pointer add points, which starts the training again."},
                         form.row(24), session.has_pen()))
    session.set_pen(!session.has_pen());
  form.note(
      game.shape == DataShape::points
          ? "Or open or paste a table of two columns."
          : "Click the samples figure to add a centre. Drag one in the first panel to move it.");
  const auto pressed = form.buttons({{"data.undo", "Remove last", "Removes the newest."},
                                     {"data.clear", "Clear", "Removes them all."}});
  const Index count = game.data.centres.cols();
  if (pressed && count > 0)
    session.edit([&](Edit& edit) {
      remove_data_points(edit.json, game, *pressed == 0 ? count - 1 : 0, count);
    });
}

}  // namespace

void gan_editor(Form& form) {
  data_editor(form);
  gan_controls(form, GanPart::game, gan_settings(), false);
  if (!form.fold("game.networks", "Networks")) return;
  gan_controls(form, GanPart::game, gan_settings(), true);
  for (const auto& [part, title] :
       {std::pair{GanPart::generator, "Generator"}, {GanPart::discriminator, "Discriminator"}}) {
    form.ui().paint().line(form.row(24, 0), title, TextStyle::strong, form.ui().theme().muted);
    gan_controls(form, part, network_settings());
  }
}

}  // namespace saddle
