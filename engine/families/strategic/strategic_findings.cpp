#include "engine/families/strategic/strategic_findings.h"

namespace saddle {

std::vector<Vector> StrategicFindings::equilibria() const {
  std::vector<Vector> all;
  if (bimatrix) {
    for (const auto& [x, y] : bimatrix->equilibria)
      all.emplace_back(x.values.size() + y.values.size()) << x.values, y.values;
  } else if (many_players) {
    (all = many_players->pure).append_range(many_players->mixed);
  } else if (population) {
    for (const RestPoint& rest : population->rest_points) {
      if (rest.nash) all.push_back(rest.point);
    }
    for (const RestSet& set : population->continua) {
      for (const Vector& corner : set.nash_corners) {
        if (!std::ranges::contains(all, corner)) all.push_back(corner);
      }
    }
  }
  return all;
}

}  // namespace saddle
