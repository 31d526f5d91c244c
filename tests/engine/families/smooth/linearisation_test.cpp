#include "tests/engine/families/support.h"

namespace saddle {
namespace {

Json bilinear_measures(const std::string& run) {
  return measures_of(game_of_losses({"x*y", "-x*y"}), R"("runs": [)" + run + "]");
}

TEST(Linearisation, SpectralRadiiAreThoseOfTheClosedFormsOnTheBilinearGame) {
  constexpr double step = 0.3;
  const auto radius = [&](const char* rule, const char* more = "") -> double {
    return bilinear_measures(fmt::format(R"({{"rule": "{}", "step": {}{}}})", rule, step, more))
        .at("spectralRadius");
  };
  EXPECT_NEAR(radius("simultaneous"), std::hypot(1, step), 1e-12);
  EXPECT_NEAR(radius("alternating"), 1, 1e-12);
  EXPECT_NEAR(radius("extragradient"), std::hypot(1 - step * step, step), 1e-12);
  EXPECT_NEAR(radius("cgd"), 1 / std::hypot(1, step), 1e-12);
  EXPECT_NEAR(radius("lola"), std::hypot(1 - 2 * step * step, step), 1e-12);
  EXPECT_LT(radius("alternating", R"(, "optimizer": "momentum", "momentum": -0.4)"), 1);
}

TEST(Linearisation, AdamHasNoSpectralRadius) {
  EXPECT_FALSE(
      bilinear_measures(R"({"rule": "sga", "optimizer": "adam"})").contains("spectralRadius"));
}

TEST(Linearisation, TheStationaryCovarianceSolvesTheLyapunovEquation) {
  const Json measures = measures_of(gallery_game("additive-noise"), R"("stop": {"steps": 10},
      "runs": [{"rule": "simultaneous", "step": 1, "noise": {"covariance": [[5, 1], [1, 5]]}}])");
  EXPECT_TRUE(all_near(measures.at("predictedCovariance"),
                       {7.017814, -0.124896, -0.124896, 5.959536}, 1e-6));
}

TEST(Linearisation, NoCovarianceIsPredictedForAStepThatDecays) {
  const auto measures = [](int decay) {
    return measures_of(game_of_losses({"x^2/2"}), fmt::format(R"("stop": {{"steps": 1000}},
        "runs": [{{"rule": "simultaneous", "decay": {}, "noise": {{"amplitude": 1}}}}])",
                                                              decay));
  };
  EXPECT_TRUE(all_near(measures(0).at("predictedCovariance"), {0.1 / 1.9}, 1e-12));
  EXPECT_FALSE(measures(1).contains("predictedCovariance"));
}

}  // namespace
}  // namespace saddle
