#include <format>

#include "web/ui/panels.h"

namespace saddle {
namespace {

/// Data of another shape. Placed centres begin where the present ones are.
Json data_of_shape(const std::string& shape, const GanSpec& gan) {
  Json data{{"shape", shape}, {"spread", gan.data.spread}};
  const Index kept = std::min<Index>(gan.data.centres.cols(), 16);
  const Matrix centres = gan.data.centres.leftCols(kept).unaryExpr(&three_decimals).transpose();
  if (shape == "mixture") data["centres"] = to_rows(centres);
  if (shape == "points") data["points"] = Json::array({Json::array({0, 0})});
  return data;
}

void data_editor(Form& form) {
  const GameSpec& game = form.scenario().game();
  const Json& data = game.json["data"];
  const std::string shape = data["shape"];
  for (const Setting& setting : data_settings(shape)) {
    form.setting("data", setting, data, [&](Json& scenario, const Json& value) {
      Json& changed = scenario["game"]["data"];
      if (setting.id == "shape") changed = data_of_shape(value, game.gan());
      else if (setting.id == "modes" && shape == "grid")
        changed["modes"] = std::llround(std::pow(std::round(std::sqrt(value.get<double>())), 2));
      else changed[setting.id] = value;
    });
  }
  if (shape != "mixture" && shape != "points") return;
  const std::string key = shape == "points" ? "points" : "centres";
  form.note(
      shape == "points"
          ? "Draw on the samples figure, or open or paste a table of two columns."
          : "Click the samples figure to add a centre. Drag one in the first panel to move it.");
  const auto pressed = form.buttons({{"data.undo", "Remove last", "Removes the newest."},
                                     {"data.clear", "Clear", "Keeps only the newest."}});
  if (!pressed || data[key].size() == 1) return;
  form.session().try_edit([&](Json& scenario) {
    Json& list = scenario["game"]["data"][key];
    if (*pressed == 0) list.erase(list.size() - 1);
    else list = Json::array({list.back()});
  });
}

}  // namespace

void gan_editor(Form& form) {
  data_editor(form);
  form.settings("game", gan_settings(), "/game", false);
  if (!form.fold("game.networks", "Networks")) return;
  form.settings("game", gan_settings(), "/game", true);
  for (const auto& [key, title] :
       {std::pair{"generator", "Generator"}, {"discriminator", "Discriminator"}}) {
    form.ui().paint().line(form.row(24, 0), title, Type::strong, form.ui().theme().muted);
    form.settings(key, network_settings(), std::format("/game/{}", key), false);
  }
}

}  // namespace saddle
