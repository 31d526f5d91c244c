#include "engine/families/strategic/analysis/exact_game.h"
#include "engine/scenario/timeline.h"
#include "tests/support.h"
#include "web/figures/headless.h"
#include "web/figures/matrix/simplex_portrait.h"
#include "web/figures/quantum/bloch.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/portrait.h"
#include "web/plot/svg.h"

namespace saddle {
namespace {

/// A figure of a scenario at its stop, and the scenario after a gesture on it.
struct Drawn {
  Drawn(const std::string& keys, FigureBuilder* build)
      : scenario(scenario_of(keys)), figure(build(scene, {600, 400})) {}

  Json after(const Figure::Gesture& gesture, Point point) const {
    Json json = scenario.json();
    gesture(json, point);
    return Scenario(json).json();
  }

  Point label(const std::string& text) const {
    for (const Mark& mark : figure.marks) {
      if (const auto* found = std::get_if<Label>(&mark); found != nullptr && found->text == text)
        return found->at;
    }
    throw std::out_of_range(text);
  }

  Scenario scenario;
  ImmediateJobs jobs{scenario};
  Scene scene{scenario, jobs, Theme::of(false), natural_end(scenario), natural_end(scenario)};
  Figure figure;
};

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

TEST(Svg, TextFromAScenarioStaysText) {
  const std::string svg = figure_svg(
      scenario_of(R"("title": "<script>&\u0001", "stop": {"steps": 1}, "view": {"particles": 0},
      "game": {"kind": "population", "payoffs": [[0, 1], [1, 0]], "strategies": [["</text>", "]]>"]]})"),
      "", false);
  EXPECT_FALSE(svg.contains("<script") || svg.contains("]]>") || svg.contains('\1'));
  EXPECT_TRUE(mentions(svg, ">&lt;/text&gt;</text>"));
}

}  // namespace
}  // namespace saddle
