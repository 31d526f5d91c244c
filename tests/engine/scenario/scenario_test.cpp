

#include "engine/scenario/lesson.h"
#include "tests/support.h"

namespace saddle {
namespace {

const std::string kPennies = R"("game": {"kind": "population", "payoffs": [[0, 1], [-1, 0]]})";
const std::string kQubits = R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "ZZ"})";

TEST(Scenario, SpellsOutItsDefaultsAndReadsBackTheSame) {
  const Json filled = scenario_of(kPennies + R"(, "runs": [{"rule": "sga"}])").json();
  EXPECT_EQ(
      to_text(filled),
      R"({"version":1,"game":{"kind":"population","payoffs":[[0,1],[-1,0]]},"start":[[0.5,0.5]],)"
      R"("runs":[{"rule":"sga","step":0.1,"lambda":1.0,"align":false,"field":"payoff","decay":0.0,"optimizer":"plain"}],"seed":1})");
  EXPECT_EQ(Scenario(filled).json(), filled);
}

TEST(Scenario, RefusalsNameThePlaceAndTheCause) {
  const std::string gan = R"("game": {"kind": "gan"})";
  for (
      const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
          {kPennies + R"(, "runs": [{"rule": "sga", "lamda": 1}])",
           R"(runs[0]: the key "lamda" is not known here; the nearest is "lambda")"},
          {kPennies + R"(, "runs": [{"rule": "newton"}])", R"(runs[0].rule: "newton" is none of)"},
          {kPennies + R"(, "runs": [{"rule": "cgd"}])", "needs several players"},
          {kPennies + R"(, "runs": [{"rule": "lola", "field": "policy"}])", "needs a smooth game"},
          {kPennies + R"(, "runs": [{"rule": "simultaneous", "step": -1}])",
           "runs[0].step: -1 is not between"},
          {kPennies + R"(, "runs": [{"rule": "simultaneous", "noise": {"relative": 1}}])",
           "means nothing on scores"},
          {kPennies +
               R"(, "runs": [{"rule": "simultaneous", "noise": {"covariance": [[1, 2], [2, 1]]}}])",
           "no negative eigenvalue"},
          {kPennies + R"(, "runs": [{"rule": "simultaneous", "decay": 1}], "stop": {"time": 5})",
           R"(stop: a run with a decaying step)"},
          {kPennies + R"(, "start": [[0.8, 0.9]])", "start[0]: the probabilities sum to 1.7"},
          {kPennies + R"(, "seed": 1, "seed": 2)", "given twice"},
          {kPennies + R"(, "view": {"hidden": ["answer"]})", "view.hidden[0]"},
          {kPennies + R"(, "lesson": [{}, {"changes": {"start": [[2, 0]]}}])",
           "lesson[1].changes.start[0]"},
          {R"("game": {"kind": "population", "payoffs": [[0, 1], [1]]})",
           "game.payoffs[1]: a list of 2 numbers"},
          {R"("game": {"kind": "population", "payoffs": [["9^9^9"]]})",
           "game.payoffs[0][0]: this is not a finite number"},
          {kQubits + R"(, "start": [[1, 1, 0], [0, 0, 0]])",
           "start[0]: this lies outside the Bloch ball"},
          {kQubits + R"(, "runs": [{"rule": "sga", "optimizer": "adam"}])",
           R"(runs[0].optimizer: "adam")"},
          {kQubits + R"(, "runs": [{"rule": "sga", "noise": {}}])", "depend on the basis"},
          {R"("game": {"kind": "quantum", "dims": [2, 3], "observable": "ZZ"})", "powers of two"},
          {R"("game": {"kind": "quantum", "dims": [2, 2], "observable": {"measurement": [{"operator": "ZZ", "payoff": 1}]}})",
           "eigenvalue -1"},
          {R"("game": {"kind": "quantum", "dims": [2, 2], "observable": {"measurement": [{"operator": "(1 + ZZ)/2", "payoff": 1}]}})",
           "add up to the identity"},
          {gan + R"(, "runs": [{"rule": "flow"}])", R"("flow" is not offered for GANs)"},
          {R"("game": {"kind": "gan", "data": {"modes": 10}})",
           "game.data.modes: a grid needs a square"},
          {R"("game": )" + std::string(100, '[') + std::string(100, ']'), "nested over 32 deep"},
          {R"("game": {,})", "line 1, column"}}) {
    EXPECT_TRUE(mentions(refusal_of([&] { return scenario_of(keys); }), message));
  }
}

TEST(Scenario, NormalisesStartsThatNearlySumToOne) {
  EXPECT_TRUE(scenario_of(kPennies + R"(, "start": [[0.33, "2*0.33"]])")
                  .start()
                  .isApprox(Eigen::Vector2d(1, 2) / 3, 1e-15));
}

TEST(Scenario, MovesAPureStartJustInside) {
  const Scenario scenario = scenario_of(kQubits + R"(, "start": [[0, 0, 1], [0, 0, 0]])");
  EXPECT_TRUE(scenario.start_was_moved());
  EXPECT_NEAR(scenario.start()[1], 1e-6, 1e-11);
  EXPECT_FALSE(scenario_of(kQubits).start_was_moved());
}

TEST(Scenario, LimitsOnTextCountCharacters) {
  const auto titled = [](std::string_view letter, int count) {
    std::string title;
    for (int i = 0; i < count; ++i) title += letter;
    return scenario_of(kPennies + R"(, "title": ")" + title + '"')
        .json()["title"]
        .get<std::string>();
  };
  for (const std::string_view letter : {"a", "ж", "博", "𝜉"}) {
    EXPECT_EQ(titled(letter, 200).size(), 200 * letter.size());
    EXPECT_TRUE(mentions(refusal_of([&] { return titled(letter, 201); }), "200 characters"));
  }
  EXPECT_EQ(shortened("игра", 4), "игра");
  EXPECT_EQ(shortened("игрок", 4), "игр…");
}

TEST(Scenario, PresentationModeInALinkIsReadAndDropped) {
  const std::string view = R"("view": {"presenting": true, "zoom": 2})";
  EXPECT_EQ(scenario_of(kPennies + ", " + view).json()["view"], Json({{"zoom", 2}}));
  const Json lesson =
      scenario_of(kPennies + ", " + view + R"(, "lesson": [{}, {"changes": {)" + view + "}}]")
          .json();
  EXPECT_FALSE(to_text(lesson).contains("presenting"));
  EXPECT_EQ(at_lesson_step(lesson, 1)["view"]["zoom"], 2);
}

}  // namespace
}  // namespace saddle
