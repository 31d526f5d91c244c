#include "engine/scenario/places.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <charconv>

namespace saddle {
namespace {

std::vector<std::string> parts_of(std::string_view place) {
  std::vector<std::string> parts;
  boost::split(parts, place, boost::is_any_of(".[]"));
  std::erase(parts, "");
  return parts;
}

/// A place's keys, and apart from them its indices.
struct Path {
  std::vector<std::string> keys;
  std::vector<Index> indices;

  explicit Path(std::string_view place) {
    for (const std::string& part : parts_of(place)) {
      Index index = 0;
      const char* end = part.data() + part.size();
      if (!part.empty() && std::from_chars(part.data(), end, index).ptr == end)
        indices.push_back(index);
      else keys.push_back(part);
    }
  }
  bool has(std::string_view key) const { return std::ranges::contains(keys, key); }
};

/// The edit that was refused may have had more players or strategies than the game has.
std::string name_among(const std::vector<std::string>& names, Index index) {
  return index < std::ssize(names) ? names[index] : fmt::format("Number {}", index + 1);
}

/// Something of the player whom the path's first index names.
std::string owned(const GameSpec& game, const Path& path, const std::string& thing) {
  if (path.indices.empty() || game.count() == 1) return "The " + thing;
  return fmt::format("{}'s {}", name_among(game.players, path.indices[0]), thing);
}

std::string place_in_game(const GameSpec& game, const Path& path) {
  const std::string& key = path.keys[1];
  if (key == "observable") return "The payoff R";
  if (key == "observables") return owned(game, path, "payoff");
  if (key == "players") return owned(game, path, path.keys.size() > 2 ? path.keys[2] : "name");
  if (key == "strategies") return owned(game, path, "strategies");
  if (key == "definitions" || key == "bounds")
    return path.keys.size() > 2
               ? fmt::format("The {} of {}", key == "bounds" ? key : "definition", path.keys[2])
               : "The " + key;
  if (key == "dims") return owned(game, path, "dimension");
  if (key != "payoffs")
    return path.keys.size() > 2 ? fmt::format("The {}'s {}", key, path.keys[2]) : "The " + key;
  const int first = game.can.opponents ? 1 : 0;
  if (!game.can.shares || std::ssize(path.indices) < first + 2) return "The payoffs";
  return payoff_name(game.as<ClassicalSpec>(), first * static_cast<int>(path.indices[0]),
                     {path.indices.begin() + first, path.indices.end()});
}

}  // namespace

Json value_at(const Json& scenario, std::string_view place) {
  Json::json_pointer pointer;
  for (const std::string& part : parts_of(place)) pointer /= part;
  return scenario.contains(pointer) ? scenario[pointer] : Json();
}

std::string place_in_words(const Scenario& scenario, std::string_view place) {
  const Path path(place);
  const GameSpec& game = scenario.game();
  if (path.has("lesson") && !path.indices.empty()) {
    const std::size_t scene = place.find("changes.");
    const std::string within =
        scene == std::string_view::npos ? "" : place_in_words(scenario, place.substr(scene + 8));
    return fmt::format("Step {} of the lesson{}{}", path.indices[0] + 1, within.empty() ? "" : ", ",
                       within);
  }
  if (path.has("parameters") && path.keys.size() > 1) return "The parameter " + path.keys[1];
  if (path.has("sliders")) return "The slider of " + path.keys.back();
  if (path.has("orbits")) return "The added orbits";
  if (path.has("start")) return owned(game, path, "start");
  if (path.has("runs") && !path.indices.empty())
    return path.keys.size() > 1
               ? fmt::format("The {} of run {}", path.keys.back(), path.indices[0] + 1)
               : fmt::format("Run {}", path.indices[0] + 1);
  if (path.has("game") && path.keys.size() > 1) return place_in_game(game, path);
  return path.keys.empty() ? "" : "The " + (path.has("stop") ? "stop" : path.keys.back());
}

std::string part_in_words(std::string_view place) {
  Path path(place);
  if (path.keys.size() == 3 && path.keys[1] == "definitions") return "in " + path.keys[2];
  if (path.has("observables") && !path.indices.empty()) path.indices.erase(path.indices.begin());
  else if (!path.has("observable")) return "";
  if (path.has("measurement") && !path.indices.empty())
    return fmt::format("outcome {}", path.indices[0] + 1);
  if (path.indices.size() != 2 || path.has("bases")) return "";
  return fmt::format("row {}, column {}", path.indices[0] + 1, path.indices[1] + 1);
}

std::string refusal_in_words(const Scenario& scenario, const Refusal& refusal) {
  const std::string place = place_in_words(scenario, refusal.place);
  const std::string part = part_in_words(refusal.place);
  if (place.empty()) return capitalised(refusal.cause);
  return fmt::format("{}{}{}: {}", place, part.empty() ? "" : ", ", part, refusal.cause);
}

std::string payoff_name(const ClassicalSpec& game, int player, const std::vector<Index>& profile) {
  std::string name =
      game.count() > 1 ? name_among(game.players, player) + "'s payoff at" : "Payoff at";
  for (std::size_t axis = 0; axis < profile.size(); ++axis) {
    const auto& names = game.strategies[std::min(axis, game.strategies.size() - 1)];
    name += (axis > 0 ? ", " : " ") + name_among(names, profile[axis]);
  }
  return name;
}

}  // namespace saddle
