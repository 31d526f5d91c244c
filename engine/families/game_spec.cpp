#include "engine/families/game_spec.h"

#include "engine/families/findings.h"
#include "engine/math/scalar.h"
#include "engine/rules/run_reader.h"

namespace saddle {

Start GameSpec::read_start(const Node& node, const Parameters& parameters,
                           std::uint64_t seed) const {
  node.expect_list(count(), count(), "entries, one for each player,");
  Start start{Vector(size())};
  for (int i = 0; i < count(); ++i) read_player(node.at(i), i, parameters, seed, start);
  return start;
}

void GameSpec::read_player(const Node& node, int player, const Parameters& parameters,
                           std::uint64_t /*seed*/, Start& start) const {
  slices[player].of(start.x) = read_constants(node, slices[player].size, parameters);
}

Json GameSpec::state_json(const ConstView& x) const {
  Json state = Json::array();
  for (const Slice own : slices) state.push_back(player_json(own.of(x)));
  return state;
}

Json GameSpec::off_centre_start(std::uint64_t seed) const {
  Json start = Json::array();
  for (int i = 0; i < count(); ++i) {
    Random random(seed, Purpose::start, i);
    start.push_back(off_centre_player(i, random));
  }
  return start;
}

Json GameSpec::off_centre_player(int player, Random& random) const {
  return to_list(random.normals(slices[player].size).unaryExpr(&three_digits));
}

Json GameSpec::default_run() const { return run_json(flow_rule()); }

Task GameSpec::find_reference(Findings& /*findings*/) const { co_return; }

Task GameSpec::analyse(Circumstances /*circumstances*/, Findings& /*findings*/) const { co_return; }

}  // namespace saddle
