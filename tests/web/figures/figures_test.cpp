#include "engine/families/strategic/analysis/exact_game.h"
#include "engine/studies/returns.h"
#include "tests/engine/studies/support.h"
#include "tests/web/figures/support.h"
#include "web/figures/gradient/plane.h"
#include "web/figures/headless.h"
#include "web/figures/matrix/simplex_portrait.h"
#include "web/figures/quantum/bloch.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/portrait.h"
#include "web/figures/shared/strategic_charts.h"
#include "web/plot/svg.h"

namespace saddle {
namespace {

TEST(Text, RunsOfOneRuleAreToldApart) {
  const Scenario scenario = scenario_of(R"("game": {"kind": "population", "payoffs": [[0]]},
      "runs": [{"rule": "simultaneous", "step": 0.1}, {"rule": "simultaneous", "step": 0.2}, {"rule": "flow"}])");
  EXPECT_EQ(run_name(scenario, 1), "MWU, η = 0.2");
  EXPECT_EQ(run_name(scenario, 2), "Replicator dynamics");
}

TEST(Text, FractionsTooLongForADoubleHaveAValue) {
  const Fraction quarter(Integer("1" + std::string(399, '0')) + 1,
                         Integer("4" + std::string(399, '0')));
  EXPECT_EQ(mixture_text(exact_shares({quarter, Fraction(3, 4)}), {"Up", "Down"}),
            "0.25 Up + 3/4 Down");
}

TEST(Bloch, AxesAreRightHandedWithZeroUp) {
  const Drawn drawn(
      R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "ZZ"}, "stop": {"steps": 1}, "view": {"turn": 0, "tilt": 0})",
      bloch_figure);
  const Figure::Handle& alice = drawn.figure.handles[0];
  // Seen from +x, +y is to the right.
  EXPECT_GT(drawn.label("|+i⟩").x(), alice.at.x() + 50);
  EXPECT_LT(drawn.label("|0⟩").y(), alice.at.y() - 50);
  EXPECT_EQ(drawn.after(alice.move, alice.at - Point(0, 5000))["start"][0], Json({0, 0, 0.99}));
}

TEST(Portrait, DraggingTheStartToACornerMakesItPure) {
  const Drawn drawn(
      R"("game": {"kind": "population", "payoffs": [[0, 1, 0], [0, 0, 1], [1, 0, 0]]}, "stop": {"steps": 1}, "view": {"particles": 10})",
      portrait_figure);
  EXPECT_EQ(drawn.after(drawn.figure.handles[0].move, drawn.label("C"))["start"][0],
            Json({0, 0, 1}));
  EXPECT_EQ(drawn.after(drawn.figure.click, drawn.figure.handles[0].at)["view"]["orbits"][0][0],
            Json({0.334, 0.333, 0.333}));
  EXPECT_FALSE(drawn.after(drawn.figure.click, {5, 100})["view"].contains("orbits"));
}

// The attractor reaches to z = 48, from a start and a fixed point near the origin.
TEST(Portrait, TheWindowHoldsTheLorenzAttractor) {
  const Drawn drawn(
      R"x("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "10*(x^2/2 - x*y)"},
      {"variables": ["y"], "loss": "y^2/2 - x*y*(28 - z)"}, {"variables": ["z"], "loss": "4*z^2/3 - x*y*z"}]},
      "start": [[1], [1], [1]], "runs": [{"rule": "flow"}], "stop": {"time": 1}, "view": {"particles": 0})x",
      space_figure);
  EXPECT_TRUE(drawn.words().contains("z = 64")) << drawn.words();
}

// Van der Pol's cycle at μ = 5 has brief peaks at y = ±7.6.
TEST(Portrait, TheWindowHoldsTheBriefPeaksOfACycle) {
  const Drawn drawn(
      R"x("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "-x*y"},
      {"variables": ["y"], "loss": "x*y - 5*(1 - x^2)*y^2/2"}]}, "start": [[0.1], [0]],
      "runs": [{"rule": "flow"}], "stop": {"time": 1}, "view": {"particles": 0})x",
      plane_figure);
  Json zoomed = drawn.scenario.json();
  drawn.figure.zoom(zoomed, {0, 0}, 1);
  EXPECT_GT(2 / zoomed["view"]["zoom"].get<double>(), 7.6);
}

TEST(Portrait, AnArrowAtTheEdgePointsToARunThatIsOutOfView) {
  const auto arrows_after = [](int steps) {
    const Drawn drawn(
        fmt::format(R"("game": {{"kind": "smooth", "players": [{{"variables": ["x"], "loss": "-x"}},
        {{"variables": ["y"], "loss": "y^2"}}]}}, "start": [[0], [0]], "runs": [{{"rule": "simultaneous", "step": 1}}],
        "stop": {{"steps": {}}}, "view": {{"particles": 0, "streamlines": false}})",
                    steps),
        plane_figure);
    EXPECT_EQ(drawn.words().contains("out of view"), steps > 2);
    Points directions;
    for (const Mark& mark : drawn.figure.marks) {
      const auto* const head = std::get_if<Polygon>(&mark);
      if (head != nullptr && head->colour.b == drawn.scene.theme.series(0).b)
        directions.emplace_back((head->points[0] - drawn.figure.handles[0].at).normalized());
    }
    return directions;
  };
  EXPECT_TRUE(arrows_after(1).empty());
  const Points far = arrows_after(1000);
  ASSERT_EQ(far.size(), 1);
  EXPECT_LT((far[0] - Point(1, 0)).norm(), 1e-3);
}

TEST(Svg, SeveralFiguresAreRefusedWhereTheirLabelsWouldBeCut) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "XX + ZZ"},
      "start": [[0.5, 0, 0], [0, 0, 0.5]], "stop": {"steps": 9})");
  const auto printed = [&](double millimetres) {
    return print_now(scenario, {.figure = "all", .size = {{millimetres, 110}, "mm"}});
  };
  EXPECT_TRUE(mentions(refusal_of([&] { printed(119); }), "120mm"));
  EXPECT_FALSE(printed(120).contains("…"));
}

TEST(Svg, TextFromAScenarioStaysText) {
  const std::string svg = print_now(
      scenario_of(
          R"("title": "<script>&\u0001\ufffe", "stop": {"steps": 1}, "view": {"particles": 0},
      "game": {"kind": "population", "payoffs": [[0, 1], [1, 0]], "strategies": [["</text>", "]]>"]]})"),
      {});
  EXPECT_FALSE(svg.contains("<script") || svg.contains("]]>") || svg.contains('\1') ||
               svg.contains("\uFFFE"));
  EXPECT_TRUE(mentions(svg, ">&lt;/text&gt;</text>"));
}

TEST(Text, ARunIsNamedWithItsOptimiser) {
  const Scenario scenario =
      scenario_of(R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2"}]},
      "runs": [{"rule": "simultaneous", "optimizer": "adam"}, {"rule": "simultaneous"}])");
  EXPECT_EQ(run_name(scenario, 0), "Gradient descent with Adam");
  EXPECT_EQ(run_name(scenario, 1), "Gradient descent");
}

TEST(Text, AStrategyNamedByANumberIsQuoted) {
  EXPECT_EQ(mixture_text(exact_shares({Fraction(24, 25), Fraction(1, 25)}), {"1", "4"}),
            "24/25 “1” + 1/25 “4”");
}

TEST(Bloch, SaysWhatItDoesNotShow) {
  EXPECT_TRUE(mentions(
      Drawn(
          R"("game": {"kind": "quantum", "dims": [2, 3], "observable": {"classical": [[1, 0, 0], [0, 1, 0]]}}, "stop": {"steps": 1})",
          bloch_figure)
          .words(),
      "No sphere for Bob (dimension 3)"));
  const Drawn certified(
      R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "ZZ"}, "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]],
      "runs": [{"rule": "algorithm-1", "epsilon": 1}])",
      bloch_figure);
  EXPECT_TRUE(mentions(certified.words(), "starts at the equilibrium I/n"));
  EXPECT_TRUE(certified.figure.handles.empty());
}

TEST(Chart, ShowsTheRangeOfALongTwoCycle) {
  const Drawn drawn(
      R"("game": {"kind": "population", "payoffs": [[-1, 2], [0, 1]]}, "start": [[0.3, 0.7]],
      "runs": [{"rule": "simultaneous", "step": 5}], "stop": {"steps": 20000})",
      strategies_figure);
  for (const float x : {100.0F, 300.0F, 570.0F})
    EXPECT_TRUE(mentions(drawn.reading({x, 200}), "A: 0.145 to 0.855"));
}

TEST(Plane, ADivergedOrbitIsSeenAndNamed) {
  const Drawn drawn(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x*y"}, {"variables": ["y"], "loss": "-x*y"}]},
      "runs": [{"rule": "simultaneous", "step": 0.8}], "stop": {"steps": 3000}, "view": {"particles": 0})",
      plane_figure);
  EXPECT_TRUE(mentions(drawn.words(), "diverged at"));
  EXPECT_TRUE(std::ranges::any_of(drawn.figure.marks, [](const Mark& mark) {
    const auto* stroke = std::get_if<Stroke>(&mark);
    return stroke != nullptr && !stroke->opacity.empty() &&
           std::ranges::all_of(stroke->opacity, [](float opacity) { return opacity > 0.4; });
  }));
}

TEST(Chart, AFlowAtRestShowsNoneOfItsIntegratorsError) {
  const std::string keys =
      R"("game": {"kind": "population", "payoffs": [[3, 0, 1], [0, 2, 0], [1, 1, 1.5]]},
      "start": [[0.3, 0.45, 0.25]], "runs": [{"rule": "smith", "step": 0.1}], "stop": {"steps": 2000})";
  const Drawn gap(keys, gap_figure);
  EXPECT_TRUE(mentions(gap.words(), "until it is below 3e−8"));
  EXPECT_FALSE(mentions(gap.words(), "10⁻¹⁰"));
  EXPECT_TRUE(finished<RecordReturns>(gap.scenario, {0}, 2000).records.empty());
}

TEST(Chart, SaysWhereRelativeEntropyIsInfinite) {
  const Drawn drawn(
      R"("game": {"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]},
      "start": [[0.5, 0.3, 0.2]], "runs": [{"rule": "regret-matching"}], "stop": {"steps": 1})",
      relative_entropy_figure);
  EXPECT_TRUE(mentions(drawn.words(), "now infinite"));
}

}  // namespace
}  // namespace saddle
