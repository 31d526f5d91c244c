#include "engine/base/csv.h"

#include "tests/support.h"

namespace saddle {
namespace {

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_text("Rock"), "Rock");
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("a,\"b\""), R"("a,""b""")");
}

}  // namespace
}  // namespace saddle
