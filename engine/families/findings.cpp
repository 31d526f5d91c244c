#include "engine/families/findings.h"

namespace saddle {
namespace {

Json states_json(const GameSpec& game, const std::vector<Vector>& states) {
  Json list = Json::array();
  for (const Vector& x : states) list.push_back(game.state_json(x));
  return list;
}

Json strategic_json(const GameSpec& game, const StrategicFindings& found) {
  Json json{{"zeroSum", found.zero_sum}};
  if (const auto& solved = found.equilibrium) {
    if (solved->value) json["value"] = *solved->value;
    json.update({{"equilibrium", game.state_json(solved->x)},
                 {"gap", solved->gap},
                 {"fullyMixed", solved->fully_mixed}});
  }
  if (const auto& pairs = found.bimatrix) {
    json.update({{"equilibria", pairs->equilibria},
                 {"components", pairs->components},
                 {"complete", pairs->complete},
                 {"exact", found.exact}});
    if (!pairs->exact_value.empty()) json["exactValue"] = pairs->exact_value;
  }
  if (found.population) {
    json.update(*found.population);
    json["exact"] = found.exact;
  }
  if (const auto& many = found.many_players) {
    json.update({{"pureEquilibria", states_json(game, many->pure)},
                 {"exact", found.exact},
                 {"mixedEquilibria", states_json(game, many->mixed)},
                 {"cutOff", many->cut_off}});
  }
  return json;
}

Json smooth_json(const GameSpec& game, const SmoothFindings& found) {
  Json points = Json::array();
  for (const FixedPoint& fixed : found.fixed_points)
    points.emplace_back(Json{{"point", game.state_json(fixed.w)}}).update(fixed);
  return {
      {"mechanics", name_of(found.mechanics)}, {"fixedPoints", points}, {"cutOff", found.cut_off}};
}

}  // namespace

Json findings_json(const GameSpec& game, const Findings& findings) {
  if (findings.strategic) return strategic_json(game, *findings.strategic);
  return findings.smooth ? smooth_json(game, *findings.smooth) : Json::object();
}

}  // namespace saddle
