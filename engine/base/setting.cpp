#include "engine/base/setting.h"

#include <fmt/format.h>

namespace saddle {

Setting real(std::string_view id, std::string_view label, std::string_view help, double fallback,
             Interval allowed, Interval slider) {
  return {id, label, help, Setting::Type::real, fallback, allowed, slider};
}

Setting ratio(std::string_view id, std::string_view label, std::string_view help, double fallback,
              Interval allowed, Interval slider) {
  return {id, label, help, Setting::Type::ratio, fallback, allowed, slider};
}

Setting whole(std::string_view id, std::string_view label, std::string_view help, Step fallback,
              Interval allowed, Interval slider) {
  return {id, label, help, Setting::Type::whole, fallback, allowed, slider};
}

Setting flag(std::string_view id, std::string_view label, std::string_view help) {
  return {id, label, help, Setting::Type::flag, false};
}

Setting choice(std::string_view id, std::string_view label, std::string_view help,
               std::vector<Setting::Option> options) {
  const Json fallback = options.front().id;
  return {id, label, help, Setting::Type::choice, fallback, {}, {}, std::move(options)};
}

Setting rarely(Setting setting) {
  setting.rare = true;
  return setting;
}

Setting quietly(Setting setting) {
  setting.rare = setting.quiet = true;
  return setting;
}

Setting mentioned(std::string_view mention, Setting setting) {
  setting.mention = mention;
  return setting;
}

Json Setting::read(const Node& object) const {
  if (!object.has(id)) return fallback;
  const Node node = object[id];
  if (type == Type::flag) {
    if (!node.json().is_boolean()) node.refuse("true or false is expected here");
    return node.json();
  }
  if (type == Type::choice) {
    Words ids;
    for (const Option& option : options) ids.push_back(option.id);
    return ids[node.one_of(ids)];
  }
  const double value = node.number();
  if (value < allowed.low || value > allowed.high) {
    node.refuse(fmt::format("{} is not between {:g} and {:g}", value, allowed.low, allowed.high));
  }
  if (type != Type::whole) return node.json();
  if (value != std::floor(value)) node.refuse(fmt::format("{} is not a whole number", value));
  return static_cast<Step>(value);
}

Json read_settings(const Node& object, const Settings& settings, Words other) {
  for (const Setting& setting : settings) other.push_back(setting.id);
  object.expect_keys(other);
  Json filled = Json::object();
  for (const Setting& setting : settings) {
    if (Json value = setting.read(object); !setting.quiet || value != setting.fallback)
      filled[setting.id] = std::move(value);
  }
  return filled;
}

}  // namespace saddle
