#include "tests/engine/families/support.h"

namespace saddle {
namespace {

Json fixed_points_of(std::initializer_list<const char*> losses) {
  return analysis_of(game_of_losses(losses)).at("fixedPoints");
}

Json fixed_origin(const char* x, const char* y) {
  const Json points = fixed_points_of({x, y});
  for (const Json& fixed : points) {
    if (all_near(fixed.at("point"), {0, 0}, 0)) return fixed;
  }
  throw std::out_of_range("the origin is not among " + to_text(points));
}

TEST(FixedPoints, StableAttractingAndLocalNashAreThreeLabels) {
  EXPECT_TRUE(
      has_fields(fixed_origin("x^3 + x*y", "-x*y"), R"({"stable": true, "localNash": false})"));
  EXPECT_TRUE(has_fields(fixed_origin("x*y", "x*y"),
                         R"({"stable": false, "attracting": false, "localNash": true})"));
  EXPECT_TRUE(has_fields(fixed_origin("x*y", "-x*y"),
                         R"({"stable": true, "attracting": false, "localNash": true})"));
  EXPECT_TRUE(has_fields(fixed_origin("-x^2/2 + 3*x*y", "y^2 - 3*x*y"),
                         R"({"stable": false, "attracting": true, "localNash": false})"));
}

TEST(FixedPoints, EachIsFoundOnce) {
  EXPECT_EQ(analysis_of(gallery_game("dirac-gan")).at("fixedPoints").size(), 1);

  const Json wells = fixed_points_of({"(x^2 - 1)^2", "(y - x)^2"});
  std::vector<std::pair<std::vector<double>, bool>> found;
  for (const Json& fixed : wells)
    found.emplace_back(numbers_in(fixed.at("point")), fixed.at("localNash").get<bool>());
  std::ranges::sort(found);
  EXPECT_EQ(found, (decltype(found){{{-1, -1}, true}, {{0, 0}, false}, {{1, 1}, true}}));
}

TEST(FixedPoints, AreJudgedAlikeHoweverTheVariablesAreScaled) {
  const char* sound = R"({"stable": true, "singular": false, "localNash": true})";
  EXPECT_TRUE(has_fields(fixed_points_of({"1e4*x^2", "1e-4*y^2"}).at(0), sound));
  EXPECT_TRUE(has_fields(fixed_points_of({"1e-12*(x - 1)^2"}).at(0), sound));
  EXPECT_TRUE(has_fields(fixed_points_of({"1e4*x^2", "-1e-5*y^2"}).at(0),
                         R"({"stable": false, "localNash": false})"));
  EXPECT_TRUE(has_fields(fixed_points_of({"(x - 1/3)^4"}).at(0), R"({"singular": true})"));
}

TEST(Mechanics, TellGamesApart) {
  const auto mechanics = [](const char* x, const char* y) -> std::string {
    return analysis_of(game_of_losses({x, y})).at("mechanics");
  };
  EXPECT_EQ(mechanics("sin(x*y)", "sin(x*y) + y"), "potential");
  EXPECT_EQ(mechanics("x*y", "-x*y"), "Hamiltonian");
  EXPECT_EQ(mechanics("x^2 + x*y", "-x*y"), "mixed");
}

TEST(FixedPoints, LieInTheLossesDomain) {
  const Json points = fixed_points_of({"x^2/2 - log(x)"});
  ASSERT_EQ(points.size(), 1);
  EXPECT_TRUE(all_near(points[0].at("point"), {1}, 1e-9));
  const Json run = result_of(
      game_of_losses({"x^2/2 - log(x)"}),
      R"("start": [[3]], "runs": [{"rule": "simultaneous", "step": 1.5}], "stop": {"steps": 50})")
      ["runs"][0];
  EXPECT_EQ(run["status"], "diverged");
}

TEST(FixedPoints, AFlatTailHasNone) {
  const Json points = fixed_points_of({"-exp(-(x - 3)^2)"});
  ASSERT_EQ(points.size(), 1);
  EXPECT_TRUE(all_near(points[0].at("point"), {3}, 1e-9));
  EXPECT_EQ(fixed_points_of({"sigmoid(x)"}).size(), 0);
}

TEST(FixedPoints, KinksAndConstantsFlipNoLabel) {
  EXPECT_TRUE(has_fields(fixed_points_of({"-abs(x)"}).at(0),
                         R"({"localNash": false, "attracting": false, "kinked": true})"));
  EXPECT_TRUE(has_fields(fixed_points_of({"abs(x)"}).at(0),
                         R"({"localNash": true, "attracting": true, "kinked": true})"));
  EXPECT_TRUE(has_fields(fixed_points_of({"1e9 - x^4"}).at(0), R"({"localNash": false})"));
  EXPECT_TRUE(has_fields(fixed_points_of({"1e9 + x^4"}).at(0), R"({"localNash": true})"));
}

TEST(FixedPoints, ThePointThatARunReachesIsListed) {
  const Json points = analysis_of(game_of_losses({"cos(x)"}),
                                  R"("start": [[1000]], "runs": [{"rule": "simultaneous"}])")
                          .at("fixedPoints");
  EXPECT_TRUE(std::ranges::any_of(points, [](const Json& fixed) {
    return static_cast<bool>(all_near(fixed["point"], {319 * std::numbers::pi}, 1e-6));
  }));
}

}  // namespace
}  // namespace saddle
