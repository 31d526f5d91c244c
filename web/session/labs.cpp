#include "web/session/labs.h"

#include "engine/scenario/edits.h"

namespace saddle {
namespace {

const char* blank_game(Lab lab) {
  switch (lab) {
    case Lab::quantum: return R"({"kind": "quantum", "dims": [2, 2], "observable": "0"})";
    case Lab::matrix:
      return R"({"kind": "matrix", "payoffs": [[[0, 0], [0, 0]], [[0, 0], [0, 0]]]})";
    case Lab::gradient:
      return R"({"kind": "smooth", "players": [{"variables": ["x"], "loss": "0"},
                                               {"variables": ["y"], "loss": "0"}]})";
    case Lab::gan:
      return R"({"kind": "gan", "data": {"shape": "mixture", "centres": [],
                                               "scale": {"origin": [0, 0], "unit": [1, 1]}}})";
  }
  std::unreachable();
}

}  // namespace

Json blank_scenario(Lab lab) { return scenario_for(Json::parse(blank_game(lab)), ""); }

}  // namespace saddle
