#include <fmt/format.h>

#include "tests/engine/formats/support.h"

namespace saddle {
namespace {

constexpr const char* kBimatrix = "[[[3,0],[1,2]],[[1,2],[4,0]]]";
constexpr const char* kZeroSum = "[[[3,1],[2,4]],[[-3,-1],[-2,-4]]]";

struct OpenTable {
  const char* text;
  const char* flag;     ///< That the refusal names.
  const char* choices;  ///< That settle it.
  const char* payoffs;
};

TEST(SheetPlan, WhatCanBeReadInTwoWaysIsRefusedUntilAFlagChooses) {
  for (const auto& [text, flag, choices, payoffs] : std::vector<OpenTable>{
           {"3 0\n1 2\n\n1 2\n4 0", "--layout stacked", R"({"layout": "stacked"})", kBimatrix},
           {"3 0\n1 2\n\n1 2\n4 0", "--layout single", R"({"layout": "single"})",
            "[[[3,0],[1,2],[1,2],[4,0]],"},
           {"Player 1\n3 0\n1 2\nPlayer 2\n1 2\n4 0", "--layout stacked",
            R"({"layout": "stacked"})", kBimatrix},
           {"A,L,R\nU,3,0\nD,1,2\nB,L,R\nU,1,2\nD,4,0", "--layout stacked",
            R"({"layout": "stacked"})", kBimatrix},
           {"U,3,0\nD,1,2\nU,1,2\nD,4,0", "--layout stacked", R"({"layout": "stacked"})",
            kBimatrix},
           {"3\t0\t\t1\t2\n1\t2\t\t4\t0", "--layout beside", R"({"layout": "beside"})", kBimatrix},
           {"3 0    1 2\n1 2    4 0", "--layout beside", R"({"layout": "beside"})", kBimatrix},
           {"3 0 | 1 2\n1 2 | 4 0", "--layout beside", R"({"layout": "beside"})", kBimatrix},
           {",L,R,,L,R\nU,3,0,U,1,2\nD,1,2,D,4,0", "--layout beside", R"({"layout": "beside"})",
            kBimatrix},
           {"\tL\t\tR\t\nU\t3\t1\t0\t2\nD\t1\t4\t2\t0", "--layout columns",
            R"({"layout": "columns"})", kBimatrix},
           {",L,,R,\n,P1,P2,P1,P2\nU,3,1,0,2\nD,1,4,2,0", "--layout columns",
            R"({"layout": "columns"})", kBimatrix},
           {"  L R\nU 3 1 0 2\nD 1 4 2 0", "--layout columns", R"({"layout": "columns"})",
            kBimatrix},
           {",L,R\nU,3,0\n,1,2\nD,1,2\n,4,0", "--layout rows", R"({"layout": "rows"})", kBimatrix},
           {"[[[3,0],[1,2]],[[1,2],[4,0]]]", "--layout stacked", R"({"layout": "stacked"})",
            kBimatrix},
           {"[[[3,1],[0,2]],[[1,4],[2,0]]]", "--layout pairs", R"({"layout": "pairs"})", kBimatrix},
           {"3,1;0,2\n1,4;2,0", "--layout pairs", R"({"layout": "pairs"})", kBimatrix},
           {"3,1;0,2\n1,4;2,0", "--comma decimal", R"({"comma": "decimal"})",
            "[[[3.1,0.2],[1.4,2]],"},
           {"1,234\t5", "--comma thousands", R"({"comma": "thousands"})", "[[[1234,5]],"},
           {"1,234\t5", "--comma decimal", R"({"comma": "decimal"})", "[[[1.234,5]],"},
           {"Price,10,20\nLow,3,1\nHigh,2,4", "--column-labels yes", R"({"columnLabels": true})",
            kZeroSum},
           {"Price,10,20\nLow,3,1\nHigh,2,4", "--column-labels no", R"({"columnLabels": "no"})",
            "[[[10,20],[3,1],[2,4]],"},
           {"Share,30%,20%,10%\nLow,3,1,0\nHigh,2,4,0", "--column-labels yes",
            R"({"columnLabels": true})", "[[[3,1,0],[2,4,0]],"},
           {"Effort;Low;High\n0,5;3;1\n1,5;2;4", "--row-labels yes", R"({"rowLabels": true})",
            kZeroSum},
           {"Matching Pennies\nH 3 1\nT 2 4", "--column-labels no", R"({"columnLabels": false})",
            kZeroSum},
           {"Effort,Low,High\n1,3,1\n2,2,4", "--row-labels yes", R"({"rowLabels": true})",
            kZeroSum},
           {"Bid,5,8\n5,3,1\n8,2,4", "--column-labels yes",
            R"({"columnLabels": true, "rowLabels": true})", kZeroSum},
           {"Stag Hunt\n3 1\n2 4", "--column-labels no", R"({"columnLabels": false})", kZeroSum},
           {"2 2\n\n3 1\n2 4", "--skip-rows 1", R"({"skipRows": [1]})", kZeroSum},
           {"U,3,1\nD,2,4\nTotal,5,5", "--skip-rows 3", R"({"skipRows": [3]})", kZeroSum},
           {"U,3,1\nD,2,4\nTotal,5,5", "--skip-rows none", R"({"skipRows": []})",
            "[[[3,1],[2,4],[5,5]],"},
           {",L,R,Row min\nU,3,1,1\nD,2,4,2\nColumn max,3,4,", "--skip-rows 4",
            R"({"skipRows": [4], "skipColumns": [4]})", kZeroSum},
           {"3,1,checked\n2,4,checked", "--skip-columns 3", R"({"skipColumns": [3]})", kZeroSum},
           {"R S\nT P", "--sliders yes", R"({"sliders": true})", R"([[["R","S"],["T","P"]],)"},
           {"x,y\n3,1\n2,4", "--as points", R"({"as": "players"})", kZeroSum}}) {
    EXPECT_TRUE(mentions(payoffs_of(text), flag)) << text;
    EXPECT_TRUE(payoffs_of(text, choices).starts_with(payoffs))
        << text << payoffs_of(text, choices);
  }
}

/// Two payoffs for each outcome, set out in a layout, with the gaps and labels that people give it.
std::string laid_out(const std::array<Eigen::MatrixXi, 2>& payoffs, PayoffLayout layout,
                     bool labelled) {
  using enum PayoffLayout;
  const auto cells = [&](Index i, int player) {
    std::vector<std::string> row;
    for (Index j = 0; j < payoffs[0].cols(); ++j) {
      const std::string own = std::to_string(payoffs[player](i, j));
      row.push_back(layout == pairs     ? fmt::format("{}, {}", own, payoffs[1](i, j))
                    : layout == columns ? fmt::format("{}\t{}", own, payoffs[1](i, j))
                                        : own);
    }
    return joined_by(row, "\t");
  };
  std::string heading;
  for (Index j = 0; j < payoffs[0].cols(); ++j)
    heading += fmt::format("\tPlan {}{}", j + 1, layout == columns ? "\t" : "");
  std::string text;
  for (int block = 0; block < (layout == stacked ? 2 : 1); ++block) {
    if (labelled) text += heading + (layout == beside ? "\t" + heading : "") + "\n";
    for (Index i = 0; i < payoffs[0].rows(); ++i) {
      text += (labelled ? fmt::format("Move {}\t", i + 1) : "") + cells(i, block);
      if (layout == beside) text += "\t\t" + cells(i, 1);
      text += layout == rows ? "\n\t" + cells(i, 1) + "\n" : "\n";
    }
    text += "\n";
  }
  return text;
}

TEST(SheetPlan, NoLayoutOfARandomGameIsMisread) {
  using enum PayoffLayout;
  Random random(2, Purpose::search);
  for (int round = 0; round < 400; ++round) {
    const PayoffLayout layout =
        any_of_these(std::array{pairs, columns, rows, stacked, beside}, random);
    const bool labelled = layout == columns || layout == rows || random.below(2) == 0;
    std::array<Eigen::MatrixXi, 2> payoffs;
    Json expected = Json::array();
    const Index height = 2 + random.below(4);
    const Index width = 2 + random.below(4);
    for (Eigen::MatrixXi& own : payoffs) {
      own = Eigen::MatrixXi::NullaryExpr(height, width, [&] { return random.below(19) - 9; });
      expected.push_back(to_rows(own.cast<double>()));
    }
    const std::string text = laid_out(payoffs, layout, labelled);
    ASSERT_TRUE(layout == pairs || mentions(payoffs_of(text), "; choose with --")) << text;
    const Reading chosen{.layout = layout, .column_labels = labelled, .row_labels = labelled};
    const Json game = read_table(text, layout == pairs ? Reading() : chosen)["game"];
    ASSERT_EQ(game["payoffs"], expected) << text;
    ASSERT_TRUE(!labelled || game["strategies"][1].back() == fmt::format("Plan {}", width)) << text;
  }
}

TEST(SheetPlan, ATitleNamesNoStrategies) {
  for (const char* text :
       {"Payoff matrix\n3 1\n2 4", "Payoff matrix\n3 1 0\n2 4 0", "Payoff matrix\n3,1\n2,4"}) {
    const Json scenario = table_of(text);
    EXPECT_EQ(scenario["title"], "Payoff matrix") << text;
    EXPECT_EQ(scenario["game"]["payoffs"][0][1][0], 2) << text;
    EXPECT_FALSE(scenario["game"].contains("strategies")) << text;
  }
  EXPECT_EQ(
      table_of("   Go on  Tit for tat\nGo on 1 2\nTit for tat 3 4")["game"]["strategies"].dump(),
      R"([["Go on","Tit for tat"],["Go on","Tit for tat"]])");
}

TEST(SheetPlan, AStrategyMayBeCalledTotal) {
  EXPECT_EQ(table_of(",Limited,Total\nLimited,1,-2\nTotal,3,-9")["game"]["strategies"][0][1],
            "Total");
}

TEST(SheetPlan, ARowOrASecondMatrixThatDoesNotFitIsRefused) {
  EXPECT_TRUE(
      mentions(payoffs_of(",L,R\nU,1,2\nM,3,4\nD,,"), "row 4, column 2: the cell is empty"));
  EXPECT_TRUE(mentions(payoffs_of("U,3,0\nD,1,2\nD,1,2\nU,4,0", R"({"layout": "stacked"})"),
                       "row 3, column 1: the second matrix has \"D\" where the first has \"U\""));
  EXPECT_TRUE(
      mentions(payoffs_of("1,2,3\n4,5,6", R"({"layout": "beside"})"), "an even number of columns"));
}

TEST(SheetPlan, ChoicesAreChecked) {
  EXPECT_TRUE(mentions(payoffs_of("1", R"({"rowLabels": "maybe"})"),
                       "--row-labels: \"maybe\" is none of: yes, no"));
  EXPECT_TRUE(
      mentions(payoffs_of("1", R"({"skipRows": [0]})"), "--skip-rows: a list of whole numbers"));
  EXPECT_TRUE(mentions(payoffs_of("1", R"({"rowlabels": true})"), "the nearest is \"rowLabels\""));
}

}  // namespace
}  // namespace saddle
