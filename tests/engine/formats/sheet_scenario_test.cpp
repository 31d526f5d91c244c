#include <fmt/format.h>

#include "engine/base/csv.h"
#include "engine/families/strategic/payoff_table.h"
#include "engine/formats/sheet_export.h"
#include "engine/formats/sheet_view.h"
#include "engine/scenario/edits.h"
#include "tests/engine/formats/support.h"

namespace saddle {
namespace {

constexpr const char* kPopulation = R"({"as": "population"})";
constexpr const char* kPoints = R"({"as": "points"})";

TEST(SheetScenario, APopulationsColumnsFollowItsRows) {
  EXPECT_EQ(payoffs_of("\tdove\tHawk\nHawk\t2\t-1\nDove\t1\t0", kPopulation), "[[-1,2],[0,1]]");
  EXPECT_EQ(payoffs_of(",H,D\nHawk,-1,2\nDove,0,1", kPopulation), "[[-1,2],[0,1]]");
  EXPECT_TRUE(
      mentions(payoffs_of(",Dove,Hawks\nHawk,2,-1\nDove,1,0", kPopulation), "another order"));
}

TEST(SheetScenario, PairsAreOnePopulationOnlyIfTheyAreSymmetric) {
  EXPECT_EQ(payoffs_of("\tD\tC\nC\t0, 5\t3, 3\nD\t1, 1\t5, 0", kPopulation), "[[3,0],[5,1]]");
  EXPECT_EQ(payoffs_of("R, R\tS, T\nT, S\tP, P", kPopulation), R"([["R","S"],["T","P"]])");
  EXPECT_TRUE(mentions(payoffs_of("3, 3\t0, 4\n5, 0\t1, 1", kPopulation),
                       "row 1, column 2: one population needs a symmetric game"));
  EXPECT_TRUE(mentions(payoffs_of("R, R\tS, S\nT, S\tP, P", kPopulation), "symmetric"));
}

TEST(SheetScenario, NamesBecomeSliders) {
  const Json hawk_dove = table_of("\tH\tD\nH\t(V-C)/2\tV\nD\t0\tV/2", kPopulation);
  EXPECT_EQ(hawk_dove["parameters"].dump(), R"({"V":1,"C":1})");
  EXPECT_EQ(hawk_dove["game"]["payoffs"].dump(), R"([["(V-C)/2","V"],[0,"V/2"]])");
  EXPECT_EQ(payoffs_of("b-c\t-c\nb\t0", kPopulation), R"([["b-c","-c"],["b",0]])");
  EXPECT_EQ(table_of("[[cost, 0], [0, 1]]")["parameters"].dump(), R"({"cost":1})");
  EXPECT_TRUE(mentions(payoffs_of("1,2\n3,x", R"({"sliders": false})"),
                       "row 2, column 2: \"x\" is not a number"));
  EXPECT_TRUE(
      mentions(payoffs_of("1,2\n3,1/(a-a)"), "row 2, column 2: this is not a finite number"));
}

TEST(SheetScenario, PointsAreFoundAmongOtherColumns) {
  for (const char* text :
       {"x,y,kind\n0.5,1,a\n-2,3,b\n4,0,b", "one,0.5,1\ntwo,-2,3\nsix,4,0",
        "id,Y,X\n7,1,0.5\n9,3,-2\n8,0,4", "1 0.5 1\n2 -2 3\n3 4 0", "(0.5, 1)\n(-2, 3)\n(4, 0)",
        "(0.5, 1) (-2, 3) (4, 0)", "[(0.5, 1), (-2, 3), (4, 0)]", ",0,1\n0,0.5,1\n1,-2,3\n2,4,0"}) {
    EXPECT_EQ(table_of(text, kPoints)["game"]["data"]["points"].dump(), "[[0.5,1],[-2,3],[4,0]]")
        << text;
  }
  EXPECT_TRUE(mentions(payoffs_of("5,1,0\n2,3,1\n4,0,1", kPoints), "--skip-columns 3"));
  EXPECT_TRUE(mentions(payoffs_of("0,1\n0.5,1\n2.5,3", kPoints), "--column-labels yes"));
  EXPECT_TRUE(mentions(payoffs_of("1,2\n3,y", kPoints), "row 2, column 2: \"y\" is not a number"));
}

TEST(SheetScenario, AComplexMatrixIsAnObservable) {
  const Json game = table_of("[1 0 0 -1im; 0 2 0 0; 0 0 3 0; 1im 0 0 a]")["game"];
  EXPECT_EQ(game["dims"].dump(), "[2,2]");
  EXPECT_EQ(game["observable"]["im"][0][3], -1);
  EXPECT_EQ(game["observable"]["re"][3][3], "a");
  EXPECT_TRUE(mentions(payoffs_of("[1 0 0 1i; 0 2 0 0; 0 0 3 0; 1i 0 0 4]"), "not Hermitian"));
  EXPECT_TRUE(mentions(payoffs_of("[0 -1i; 1i 0]"), "product of two dimensions"));
  EXPECT_TRUE(mentions(payoffs_of("[0 -1i; 1i 0]", R"({"as": "players"})"),
                       "row 1, column 2: \"-1i\" is complex"));
}

TEST(SheetExport, AnyGameReadsBackWithItsLabels) {
  const std::vector<std::string> labels{"A",
                                        "B",
                                        "x",
                                        "y",
                                        "Total",
                                        "Row min",
                                        "Mean",
                                        "note",
                                        "10",
                                        "-5",
                                        "1",
                                        "2",
                                        "1 2",
                                        "a+b",
                                        "=1+1",
                                        "(3, 0)",
                                        "a, b",
                                        "a;b",
                                        "a|b",
                                        "R & D",
                                        "a \\\\ b",
                                        "[[1]]",
                                        "[1,]",
                                        "say \"no\"",
                                        "'tis",
                                        "two\nlines",
                                        "a\tb",
                                        "# one",
                                        "...",
                                        "Grün",
                                        "Tit for tat",
                                        "2i",
                                        "-i",
                                        "Plan 1 2",
                                        "NaN",
                                        "\\begin{x}",
                                        "matrix(c(1))",
                                        "sep=;",
                                        "a  b"};
  const std::array<Json, 7> payoffs{0, 1, 2, -3, 0.125, "1/3", 1e-7};
  Random random(3, Purpose::search);
  for (int round = 0; round < 600; ++round) {
    const Index players = 1 + random.below(2);
    const Index rows = 1 + random.below(4);
    PayoffTable table =
        PayoffTable::zeros({rows, players == 1 ? rows : 1 + random.below(4)}, players);
    const bool zero_sum = random.below(2) == 0;
    for (Index i = 0; i < players; ++i) {
      for (Index cell = 0; cell < table.size(); ++cell)
        table.cells[i][cell] =
            i == 1 && zero_sum ? negated(table.cells[0][cell]) : any_of_these(payoffs, random);
      for (std::string& label : table.strategies.emplace_back(table.counts[i]))
        label = any_of_these(labels, random);
    }
    const std::string text = write_table(Scenario(scenario_for(table.game(), "")));
    Json game;
    ASSERT_EQ(refusal_of([&] { game = table_of(text, players == 1 ? kPopulation : "{}")["game"]; }),
              "")
        << text;
    ASSERT_EQ(game, table.game()) << text;
  }
}

TEST(SheetExport, SamplesReadBackToTheBit) {
  Random random(4, Purpose::search);
  std::vector<RunSeries> runs{{"simultaneous", {"step", "x", "y"}}, {"sga", {"step", "x", "y"}}};
  Json points = Json::array();
  for (RunSeries& run : runs) {
    for (int k = 0; k < 200; ++k) {
      const Vector point = random.normals(2) * std::pow(10.0, random.below(13) - 6);
      run.rows.append_range(std::array{500.0, point[0], point[1]});
      points.push_back(to_list(point));
    }
  }
  EXPECT_EQ(table_of(series_csv(runs))["game"]["data"]["points"], points);
}

std::string roles_in(const TableView& view) {
  std::string letters;
  for (const ShownRow& row : view.rows) {
    for (const ShownCell& cell : row.cells) letters += cell.faulty ? '!' : name_of(cell.role)[0];
    letters += ' ';
  }
  return letters;
}

TEST(TableView, MarksWhatEachCellIsReadAs) {
  const TableView view =
      view_table({"Week 3\n,L,,R,\nU,3,1,0,2\nD,1,4,2,0\nFrom my notes"}, Kind::matrix);
  EXPECT_EQ(roles_in(view), "ttttt lllll lfsfs lfsfs uuuuu ");
  EXPECT_EQ(view.summary,
            "A 2 × 2 game. At U and R, the row player gets 0 and the column player 2.");
  ASSERT_EQ(view.doubts.size(), 1);
  EXPECT_EQ(view.doubts[0].choice, "layout");
}

TEST(TableView, ALongTableShowsItsFaultAndTakesAMend) {
  TableDraft draft;
  for (int k = 1; k <= 500; ++k) draft.text += k == 300 ? "0.5,1..5\n" : "0.5,2\n";
  const TableView view = view_table(draft, Kind::gan);
  EXPECT_EQ(view.fault, "row 300, column 2: \"1..5\" is not a number");
  EXPECT_TRUE(roles_in(view).ends_with("ee e! ee ee "));
  EXPECT_LT(view.rows.size(), 30);
  draft.mends = {{300, 2, "1..5", "1.5"}, {1, 1, "what it no longer holds", "9"}};
  const Json points = accept_table(draft, Kind::gan, nullptr)["game"]["data"]["points"];
  EXPECT_EQ(points[299][1], 1.5);
  EXPECT_EQ(points[0][0], 0.5);
}

TEST(TableView, TheLikelyUseDependsOnTheLab) {
  using enum TableUse;
  const char* const symmetric = "1 0 0 2\n0 1 0 0\n0 0 1 0\n2 0 0 1";
  for (const auto& [text, shown, use] : std::vector<std::tuple<const char*, Kind, TableUse>>{
           {"a,0.5,1\nb,2,3", Kind::gan, points},
           {"a,0.5,1\nb,2,3", Kind::matrix, players},
           {"(1, 2) (3, 4)\n(5, 6) (7, 8)", Kind::gan, players},
           {symmetric, Kind::quantum, observable},
           {symmetric, Kind::population, population},
           {symmetric, Kind::matrix, players},
           {",H,D\nH,-1,2\nD,0,1", Kind::smooth, population}}) {
    EXPECT_EQ(view_table({text}, shown).reading.as, use) << text;
  }
}

}  // namespace
}  // namespace saddle
