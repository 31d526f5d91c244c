#include "engine/scenario/gan_edits.h"

#include <fmt/format.h>

#include "engine/math/scalar.h"

namespace saddle {
namespace {

auto& part_of(auto& game, GanPart part) {
  return part == GanPart::game ? game : game[name_of(part)];
}

Json& data_list(Json& scenario, const GanSpec& game) {
  return part_of(written_game(scenario), GanPart::data)[game.list_key()];
}

/// Data of another shape. A list begins with the centres or points that there are now.
Json data_of_shape(DataShape shape, const GanSpec& game, Remarks& remarks) {
  const bool was_listed = !game.list_key().empty();
  Json list = was_listed ? part_of(game.json, GanPart::data)[game.list_key()]
                         : to_rows(game.data.centres.unaryExpr(&three_decimals).transpose());
  const std::size_t had = list.size();
  Json data{{"shape", shape}, {"spread", game.data.spread}};
  std::size_t kept = 0;
  if (shape == DataShape::mixture) {
    kept = std::min<std::size_t>(had, kMaxCentres);
    list.erase(list.begin() + static_cast<Index>(kept), list.end());
    data["centres"] = list;
  } else if (shape == DataShape::points) {
    data["points"] = was_listed ? list : Json::array({Json::array({0, 0})});
    kept = had;
  }
  if (was_listed && kept < had && had > 1)
    remarks.push_back(fmt::format("{} of your {} were removed.", had - kept, game.list_key()));
  return data;
}

}  // namespace

Json gan_value(const GanSpec& game, GanPart part, const Setting& setting) {
  return part_of(game.json, part)[setting.id];
}

void set_gan_setting(Edit& edit, GanPart part, const Setting& setting, const Json& value) {
  Json& changed = part_of(written_game(edit.json), part);
  if (setting.id != data_shape_setting().id) changed[setting.id] = value;
  else changed = data_of_shape(value, edit.before.game().as<GanSpec>(), edit.remarks);
}

double nearest_gan_value(const GanSpec& game, const Setting& setting, double value) {
  const bool square = setting.id == "modes" && game.shape == DataShape::grid;
  return square ? std::pow(std::round(std::sqrt(value)), 2) : value;
}

void add_data_point(Json& scenario, const GanSpec& game, const Eigen::Vector2d& point) {
  Json& list = data_list(scenario, game);
  if (list.back() != to_list(point)) list.push_back(to_list(point));
}

void move_data_point(Json& scenario, const GanSpec& game, Index index,
                     const Eigen::Vector2d& point) {
  data_list(scenario, game)[index] = to_list(point);
}

void remove_data_points(Json& scenario, const GanSpec& game, Index first, Index end) {
  Json& list = data_list(scenario, game);
  list.erase(list.begin() + first, list.begin() + end);
}

}  // namespace saddle
