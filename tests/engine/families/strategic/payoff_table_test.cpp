#include "engine/families/strategic/payoff_table.h"

#include "engine/families/strategic/classical_spec.h"
#include "engine/formula/cells.h"
#include "tests/support.h"

namespace saddle {
namespace {

TEST(PayoffTable, APopulationBecomesItsSymmetricGame) {
  const PayoffTable table = PayoffTable::of(
      scenario_of(R"("game": {"kind": "population", "payoffs": [[1, 2], ["1/3", 4]]})")
          .game()
          .as<ClassicalSpec>());
  EXPECT_EQ(to_text(table.rearranged(resized_origins({2, 2}, {2, 3})).game()["payoffs"]),
            R"([[[1,2,0],["1/3",4,0]],[[1,"1/3",0],[2,4,0]]])");
}

TEST(PayoffTable, NegatingAFormulaNegatesItsValue) {
  for (const char* text : {"a", "-a", "a - 1", "-a + 1", "-a^2", "−a", "1e-3", "2*-a", "+a"}) {
    EXPECT_EQ(read_constant(Node(negated(text), ""), {{"a", 3}}),
              -Formula(text, Vocabulary::open()).value({{"a", 3}}))
        << text;
  }
}

}  // namespace
}  // namespace saddle
