#include <numbers>

#include "tests/support.h"
#include "web/plot/chart.h"
#include "web/plot/numbers.h"
#include "web/plot/thinning.h"
#include "web/plot/tracer.h"
#include "web/plot/typeface.h"

namespace saddle {
namespace {

TEST(Text, NumbersReadAsInPrint) {
  EXPECT_EQ(number_text(-0.000012345), "−1.23e−5");
  EXPECT_EQ(number_text(12345.6), "12346");
  EXPECT_EQ(number_text(-0.0), "0");
  EXPECT_EQ(count_text(1234567), "1,234,567");
  EXPECT_EQ(power_text(-12), "10⁻¹²");
  EXPECT_EQ(complex_text({1, -2}), "1 − 2i");
}

// The advances are those that fontTools reads in the font, in thousandths of an em.
TEST(Text, IsAsWideAsTheFontMakesIt) {
  const float em = line_size(TextStyle::small) / 1.326F;
  EXPECT_NEAR(text_width("iWж", TextStyle::small), (246 + 786 + 688) / 1000.0 * em, 1e-3);
  EXPECT_NEAR(text_width("博弈", TextStyle::small), 2 * em, 1e-3);
  EXPECT_LE(text_width(fitted("ЖЖЖЖЖЖЖЖЖЖ", 50, TextStyle::strong), TextStyle::strong), 50);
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

TEST(Simplify, KeepsALineWithinItsToleranceAndEveryTurnBack) {
  Stroke ring;
  for (int k = 0; k <= 630; ++k)
    ring.points.emplace_back(100 * std::cos(k / 100.0), 100 * std::sin(k / 100.0));
  const Point end = ring.points.back();
  simplify(ring, 0.09F);
  // A chord of angle θ strays by rθ²/8, so 0.08 is the longest that will do.
  EXPECT_EQ(ring.points.size(), 80);
  EXPECT_EQ(ring.points.back(), end);

  Stroke shuttle{{{0, 0}, {1, 0}, {9, 0}, {4, 0}, {2, 0}, {5, 0}}};
  simplify(shuttle, 0.1F);
  EXPECT_EQ(shuttle.points, (Points{{0, 0}, {9, 0}, {2, 0}, {5, 0}}));
}

TEST(Chart, ThinsALongCurveButKeepsItsPeaks) {
  Chart chart{{"x", {0, 5000}}, {"y"}};
  auto& points = chart.add("curve", {}).points;
  for (int k = 0; k <= 5000; ++k) points.emplace_back(k, k == 2345 ? 9 : k == 2346 ? -4 : k % 2);
  Figure figure{{400, 300}};
  const Plot plot = chart.draw(figure, Theme::of(false), figure.bounds());
  Points drawn;
  for (const Mark& mark : figure.marks) {
    if (const auto* stroke = std::get_if<Stroke>(&mark)) drawn.append_range(stroke->points);
  }
  EXPECT_LT(drawn.size(), 1000);
  for (const Point& kept : {plot.at(2345, 9), plot.at(2346, -4), plot.at(5000, 0)})
    EXPECT_TRUE(std::ranges::contains(drawn, kept)) << kept.transpose();
}

TEST(Chart, AFastOscillationIsABandThatHidesNothing) {
  Chart chart{{"x", {0, 5000}}, {"y", {-2, 2}}};
  auto& points = chart.add("curve", Colour::hex(0x0072b2)).points;
  for (int k = 0; k <= 5000; ++k) points.emplace_back(k, k < 2500 ? std::sin(k / 500.0) : k % 2);
  Figure figure{{400, 300}};
  const Plot plot = chart.draw(figure, Theme::of(false), figure.bounds());
  const auto is_band = [](const Mark& mark) { return std::holds_alternative<Band>(mark); };
  ASSERT_EQ(std::ranges::count_if(figure.marks, is_band), 1);
  const Band& band = std::get<Band>(*std::ranges::find_if(figure.marks, is_band));
  EXPECT_LT(band.colour.a, 128);
  EXPECT_NEAR(band.upper.front().x(), plot.at(2500, 0).x(), 7);
  EXPECT_EQ(band.upper.back(), plot.at(5000, 1));
  EXPECT_EQ(band.lower.back(), plot.at(5000, 0));
}

TEST(Chart, ASteadyOscillationIsAllLineOrAllBand) {
  int banded = 0;
  for (int rung = 0; rung < 152; ++rung) {
    const double period = 10 * std::pow(1.02, rung);
    Chart chart{{"x", {0, 5000}}, {"y", {-2, 2}}};
    auto& points = chart.add("curve", Colour::hex(0x0072b2)).points;
    for (int k = 0; k <= 5000; k += 4)
      points.emplace_back(k, std::sin(2 * std::numbers::pi * k / period));
    Figure figure{{600, 300}};
    const Plot plot = chart.draw(figure, Theme::of(false), figure.bounds());
    for (const Mark& mark : figure.marks) {
      const auto* const band = std::get_if<Band>(&mark);
      if (band == nullptr) continue;
      ++banded;
      EXPECT_NEAR(band->upper.back().x() - band->upper.front().x(), plot.box().width(), 1)
          << period;
    }
  }
  EXPECT_GT(banded, 50);
}

bool has_label(const Figure& figure, std::string_view text) {
  return std::ranges::any_of(figure.marks, [&](const Mark& mark) {
    return std::holds_alternative<Label>(mark) && std::get<Label>(mark).text == text;
  });
}

TEST(Chart, SaysWhichCurvesGrewTooLargeToDraw) {
  Chart chart{{"t"}, {"value"}};
  chart.add("x", Colour::hex(0x0072b2)).points = {{0, 1}, {1, 1e30}, {2, kInfinity}};
  chart.add("z", Colour::hex(0xd55e00)).points = {{0, 1}, {1, 0}, {2, 0}};
  EXPECT_TRUE(
      has_label(chart.figure(Theme::of(false), {600, 300}), "too large to draw in the end: x"));
}

TEST(Chart, ASmallAxisStillHasAScale) {
  Chart chart{{"x", {-32, 32}}, {"y", {-32, 32}}};
  EXPECT_TRUE(has_label(chart.figure(Theme::of(false), {150, 110}), "20"));
}

TEST(Chart, AShiftedCurveKeepsItsShape) {
  Chart chart{{"x"}, {"y"}};
  chart.add("curve", {}).points = {{0, 10'001}, {1, 10'003}};
  Figure figure{{400, 300}};
  EXPECT_LT(chart.draw(figure, Theme::of(false), figure.bounds()).y().range.width(), 4);
}

}  // namespace
}  // namespace saddle
