#include "engine/base/wire.h"

#include "tests/support.h"

namespace saddle {
namespace {

struct Parcel {
  std::vector<double> growing;
  Matrix matrix;
  std::optional<std::string> name;
  std::variant<int, Json> choice;
};

TEST(Wire, AStructArrivesWholeAndReplacesWhatWasThere) {
  const Parcel sent{{1.5, -0.0}, Matrix{{1, 2, 3}, {4, 5, 6}}, std::nullopt, Json{{"a", 1}}};
  Parcel received{{9, 9, 9}, Matrix::Ones(1, 1), "old", 7};
  decode(encode(sent), received);
  EXPECT_EQ(received.growing, sent.growing);
  EXPECT_EQ(received.matrix, sent.matrix);
  EXPECT_FALSE(received.name);
  EXPECT_EQ(std::get<Json>(received.choice), Json({{"a", 1}}));
}

TEST(Wire, AListThatGrowsKeepsItsFirstBytes) {
  const Bytes before = encode(Parcel{{1, 2, 3}});
  const Bytes after = encode(Parcel{{1, 2, 3, 4}});
  EXPECT_GE(std::ranges::mismatch(before, after).in1 - before.begin(), 3 * sizeof(double));
}

}  // namespace
}  // namespace saddle
