#include "engine/scenario/gan_edits.h"

#include "engine/math/scalar.h"
#include "engine/scenario/edits.h"

namespace saddle {
namespace {

auto& part_of(auto& game, GanPart part) {
  return part == GanPart::game ? game : game[name_of(part)];
}

Json& data_list(Json& scenario, const GanSpec& game) {
  return part_of(written_game(scenario), GanPart::data)[game.list_key()];
}

/// Data of another shape. Placed centres begin where the present ones are.
Json data_of_shape(DataShape shape, const Mixture& present) {
  Json data{{"shape", shape}, {"spread", present.spread}};
  const Index kept = std::min<Index>(present.centres.cols(), 16);
  if (shape == DataShape::mixture)
    data["centres"] =
        to_rows(present.centres.leftCols(kept).unaryExpr(&three_decimals).transpose());
  if (shape == DataShape::points) data["points"] = Json::array({Json::array({0, 0})});
  return data;
}

}  // namespace

Json gan_value(const GanSpec& game, GanPart part, const Setting& setting) {
  return part_of(game.json, part)[setting.id];
}

void set_gan_setting(Json& scenario, const GanSpec& game, GanPart part, const Setting& setting,
                     const Json& value) {
  Json& changed = part_of(written_game(scenario), part);
  if (setting.id == data_shape_setting().id) changed = data_of_shape(value, game.data);
  else if (setting.id == "modes" && game.shape == DataShape::grid)
    changed[setting.id] = std::llround(std::pow(std::round(std::sqrt(value.get<double>())), 2));
  else changed[setting.id] = value;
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
