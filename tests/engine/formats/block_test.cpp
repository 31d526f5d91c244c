#include "engine/formats/block.h"

#include "tests/support.h"

namespace saddle {
namespace {

TEST(Block, IsMoreThanOneCell) {
  for (const char* text :
       {"", "7", "7\r\n", "2,5", "1/3", "a + b", "2 x", "(3, 0)", "[3, 0]", "3, 0", "3; 0",
        "max(a, b)", "(a + b, 2*(c - 1))", "1,234,567", "1 000", "(1", "Tit for tat"})
    EXPECT_FALSE(is_block(text)) << text;
  for (const char* text :
       {"1\t2", "a\nb", "1 2", "1,2,3", "(1, 2) (3, 4)", "(1, 2), (3, 4)", "[[1, 2], [3, 4]]",
        "[1 2; 3 4]", "1 & 2 \\\\ 3 & 4", "[[1 ... 2]\n [3 ... 4]]"})
    EXPECT_TRUE(is_block(text)) << text;
}

std::string block_text(std::string_view text) {
  const CellBlock block = read_block(text);
  return Json::array({block.cells, block.row_labels, block.column_labels}).dump();
}

TEST(Block, HasLabelsOnlyWhereTheyCannotBeCells) {
  EXPECT_EQ(block_text("a\tb\n1\t2"), R"([[[["a"],["b"]],[[1],[2]]],[],[]])");
  EXPECT_EQ(block_text("a\t1\t2\nb\t3\t4"), R"([[[["a"],[1],[2]],[["b"],[3],[4]]],[],[]])");
  EXPECT_EQ(block_text("gain\t0\n0\tgain"), R"([[[["gain"],[0]],[[0],["gain"]]],[],[]])");
  EXPECT_EQ(block_text("\tL\tR\nU\t1, 2\t3, 4"), R"([[[[1,2],[3,4]]],["U"],["L","R"]])");
  EXPECT_EQ(block_text("Hawk\t1\nDove\t3"), R"([[[[1]],[[3]]],["Hawk","Dove"],[]])");
  EXPECT_EQ(block_text("1\n2\n\n3\n4"), "[[[[1]],[[2]],[[3]],[[4]]],[],[]]");
}

TEST(Block, RefusesWhatItWouldHaveToGuess) {
  EXPECT_TRUE(mentions(refusal_of([] { read_block("2,5\t1,5"); }), "write pairs in brackets"));
  EXPECT_TRUE(mentions(refusal_of([] { read_block("1\t2\n3"); }), "row 2, column 2"));
  EXPECT_TRUE(
      mentions(refusal_of([] { read_block("[1 2; 3 4], [5 6; 7 8]"); }), "several matrices"));
}

}  // namespace
}  // namespace saddle
