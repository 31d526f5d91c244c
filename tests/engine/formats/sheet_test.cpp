#include "engine/formats/sheet.h"

#include <boost/algorithm/string.hpp>

#include "tests/support.h"

namespace saddle {
namespace {

TEST(Sheet, LabelsThatLookLikeNumbersSurvive) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[1, 2], [3, 4]], "strategies": [["10", "-5"]]})");
  Sheet::Rows rows;
  std::istringstream text(write_table(scenario));
  for (std::string line; std::getline(text, line);)
    boost::split(rows.emplace_back(), line, boost::is_any_of(","));
  EXPECT_EQ(Sheet(rows, false).scenario(TableUse::population)["game"], scenario.json()["game"]);
}

}  // namespace
}  // namespace saddle
