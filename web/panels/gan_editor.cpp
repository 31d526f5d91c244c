#include "web/panels/gan_editor.h"

#include <fmt/format.h>

#include "engine/scenario/gan_edits.h"

namespace saddle {
namespace {

void gan_controls(Form& form, GanPart part, const Settings& settings, bool rare = false) {
  const auto& game = form.scenario().game().as<GanSpec>();
  for (const Setting& setting : settings) {
    if (setting.rare != rare) continue;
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
  form.note(
      game.shape == DataShape::points
          ? "Draw on the samples figure, or open or paste a table of two columns."
          : "Click the samples figure to add a centre. Drag one in the first panel to move it.");
  const auto pressed = form.buttons({{"data.undo", "Remove last", "Removes the newest."},
                                     {"data.clear", "Clear", "Keeps only the newest."}});
  const Index last = game.data.centres.cols() - 1;
  if (!pressed || last == 0) return;
  form.session().edit([&](Edit& edit) {
    if (*pressed == 0) remove_data_points(edit.json, game, last, last + 1);
    else remove_data_points(edit.json, game, 0, last);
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
