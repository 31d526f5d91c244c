#include "engine/simulation/timeline.h"
#include "tests/support.h"
#include "web/figures/chart.h"
#include "web/figures/headless.h"
#include "web/figures/svg.h"
#include "web/figures/tracer.h"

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

TEST(Text, NumbersReadAsInPrint) {
  EXPECT_EQ(number_text(-0.000012345), "−1.23e−5");
  EXPECT_EQ(number_text(12345.6), "12346");
  EXPECT_EQ(number_text(-0.0), "0");
  EXPECT_EQ(count_text(1234567), "1,234,567");
  EXPECT_EQ(power_text(-12), "10⁻¹²");
  EXPECT_EQ(complex_text({1, -2}), "1 − 2i");
}

TEST(Text, RunsOfOneRuleAreToldApart) {
  const Scenario scenario = scenario_of(R"("game": {"kind": "population", "payoffs": [[0]]},
      "runs": [{"rule": "simultaneous", "step": 0.1}, {"rule": "simultaneous", "step": 0.2}, {"rule": "flow"}])");
  EXPECT_EQ(run_name(scenario, 1), "MWU, η = 0.2");
  EXPECT_EQ(run_name(scenario, 2), "Replicator dynamics");
}

TEST(Tracer, CutsAtTheBoxAndBreaksAtNaN) {
  Figure figure;
  {
    Tracer tracer(figure, {}, {{0, 0}, {100, 100}});
    for (const Point& point :
         Points{{50, 50}, {150, 50}, {150, 80}, {50, 80}, {kAbsent, 0}, {-1e9F, 10}, {1e9F, 10}})
      tracer.to(point);
  }
  ASSERT_EQ(figure.marks.size(), 3);
  EXPECT_EQ(std::get<Stroke>(figure.marks[0]).points.back(), Point(100, 50));
  EXPECT_EQ(std::get<Stroke>(figure.marks[1]).points.front(), Point(100, 80));
  EXPECT_LT((std::get<Stroke>(figure.marks[2]).points.back() - Point(100, 10)).norm(), 1e-3);
}

TEST(Chart, ReadsOutTheNearestValue) {
  Chart chart{{"x"}, {"y"}};
  chart.add("curve", {}).points = {{0, 5}, {1, 7}, {2, 6}};
  Figure figure{{400, 300}};
  const Plot plot = chart.draw(figure, Theme::of(false), figure.bounds());
  EXPECT_EQ(figure.probe(plot.at(1.02, 6)).lines.at(1).text, "curve: 7");
}

TEST(Tracer, DropsOnlyPointsThatTheEyeWouldNotMiss) {
  Figure figure;
  {
    Tracer tracer(figure, {}, {{-200, -200}, {200, 200}});
    for (int k = 0; k <= 6000; ++k)
      tracer.to(Point(100 * std::cos(k / 1e3), 100 * std::sin(k / 1e3)));
  }
  const Points& points = std::get<Stroke>(figure.marks.at(0)).points;
  EXPECT_LT(points.size(), 150);
  for (std::size_t i = 1; i < points.size(); ++i)
    EXPECT_NEAR(((points[i - 1] + points[i]) / 2).norm(), 100, 0.1);
  EXPECT_NEAR(points.back().x(), 100 * std::cos(6), 1e-3);
}

TEST(Chart, ThinsALongCurveButKeepsItsPeaks) {
  Chart chart{{"x", {0, 5000}}, {"y"}};
  auto& points = chart.add("curve", {}).points;
  for (int k = 0; k <= 5000; ++k) points.emplace_back(k, k == 2345 ? 9 : k == 2346 ? -4 : k % 2);
  Figure figure{{400, 300}};
  const Plot plot = chart.draw(figure, Theme::of(false), figure.bounds());
  const Points& drawn = std::get<Stroke>(figure.marks.back()).points;
  EXPECT_LT(drawn.size(), 1000);
  for (const Point& kept : {plot.at(2345, 9), plot.at(2346, -4), plot.at(5000, 0)})
    EXPECT_TRUE(std::ranges::contains(drawn, kept)) << kept.transpose();
}

TEST(Text, FractionsTooLongForADoubleHaveAValue) {
  const Json shares{"1" + std::string(399, '0') + "/4" + std::string(399, '0'), "3/4"};
  EXPECT_EQ(mixture_text(shares, {"Up", "Down"}), "0.25 Up + 3/4 Down");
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
