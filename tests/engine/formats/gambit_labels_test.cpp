#include "engine/formats/gambit_labels.h"

#include "engine/formats/nfg.h"
#include "tests/support.h"

namespace saddle {
namespace {

TEST(GambitLabels, AreDistinctPlainAscii) {
  using Labels = std::vector<std::string>;
  EXPECT_EQ(gambit_labels({"Café", "Cafe", " Tit  for\ttat ", "α−1", "鳩", " ", "Łódź"}),
            (Labels{"Cafe", "Cafe 2", "Tit for tat", "alpha-1", "U+9CE9", "6", "Lodz"}));
  const Labels plain{"Up", "A \"b\"", "1"};
  EXPECT_EQ(gambit_labels(plain), plain);
}

TEST(GambitLabels, AFileSaysWhichItChanged) {
  Remarks remarks;
  const std::string text = write_nfg(scenario_of(R"("game": {"kind": "population",
      "payoffs": [[0, 1], [1, 0]], "strategies": [["Épervier", "Dove"]]})"),
                                     remarks);
  EXPECT_TRUE(mentions(text, R"({ { "Epervier" "Dove" } { "Epervier" "Dove" } })"));
  ASSERT_EQ(remarks.size(), 1);
  EXPECT_TRUE(mentions(remarks[0], "Épervier"));
}

}  // namespace
}  // namespace saddle
