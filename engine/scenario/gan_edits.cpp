#include "engine/scenario/gan_edits.h"

#include <fmt/format.h>

#include "engine/families/gan/data_scale.h"
#include "engine/math/scalar.h"

namespace saddle {
namespace {

auto& part_of(auto& game, GanPart part) {
  return part == GanPart::game ? game : game[name_of(part)];
}

/// The scale is written down first, so that the axes stay as they are while the list changes.
Json& data_list(Json& scenario, const GanSpec& game) {
  Json& data = part_of(written_game(scenario), GanPart::data);
  data[kScaleKey] = game.data.scale;
  return data[game.list_key()];
}

/// Data of another shape. Placed centres begin with those that there are now, and a drawing with
/// nothing but what the user has entered.
Json data_of_shape(DataShape shape, const GanSpec& game, Remarks& remarks) {
  const bool was_listed = !game.list_key().empty();
  Json list = was_listed ? part_of(game.json, GanPart::data)[game.list_key()]
              : shape == DataShape::points
                  ? Json::array()
                  : to_rows(game.data.centres.unaryExpr(&three_decimals).transpose());
  const Index had = std::ssize(list);
  const Index kept = std::min(had, most_listed(shape));
  if (was_listed && kept < had && had > 1)
    remarks.push_back(fmt::format("{} of your {} were removed.", had - kept, game.list_key()));
  Json data{{"shape", shape}, {"spread", game.data.spread}};
  if (list_key_of(shape).empty()) return data;
  Json& thinned = data[list_key_of(shape)] = Json::array();
  for (Index k = 0; k < kept; ++k) thinned.push_back(list[k * had / kept]);
  data[kScaleKey] = game.data.scale;
  if (part_of(game.json, GanPart::data).contains(kAxesKey)) data[kAxesKey] = game.axes;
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
  if (list.empty() || list.back() != to_list(point)) list.push_back(to_list(point));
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
