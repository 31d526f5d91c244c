#include <boost/algorithm/string.hpp>

#include "engine/scenario/edits.h"
#include "engine/scenario/files.h"
#include "engine/scenario/lesson.h"
#include "engine/scenario/matrix_text.h"
#include "engine/scenario/payoff_table.h"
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
                  .x.isApprox(Eigen::Vector2d(1, 2) / 3, 1e-15));
}

TEST(Scenario, MovesAPureStartJustInside) {
  const Scenario scenario = scenario_of(kQubits + R"(, "start": [[0, 0, 1], [0, 0, 0]])");
  EXPECT_TRUE(scenario.start().moved_inside);
  EXPECT_NEAR(scenario.start().x[1], 1e-6, 1e-11);
  EXPECT_FALSE(scenario_of(kQubits).start().moved_inside);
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

TEST(Edits, ANewGameStartsOffCentreAndKeepsTheRunsThatFit) {
  Json json = scenario_of(kPennies +
                          R"(, "runs": [{"rule": "smith"}, {"rule": "optimistic", "step": 0.3}])")
                  .json();
  replace_game(json, scenario_of(kQubits).json()["game"]);
  const Scenario scenario(json);
  EXPECT_NEAR(vector_from(json["start"][0]).norm(), 0.6, 0.01);
  ASSERT_EQ(scenario.runs().size(), 1);
  EXPECT_EQ(scenario.runs()[0]["step"], 0.3);
}

TEST(Edits, DecayTurnsAStopInTimeIntoOneInSteps) {
  const Scenario before =
      scenario_of(kPennies + R"(, "runs": [{"rule": "simultaneous"}], "stop": {"time": 20})");
  Json json = before.json();
  change_run(json, before.game(), 0, "decay", 0.5);
  EXPECT_EQ(Scenario(json).json()["stop"], Json({{"steps", 200}}));
}

TEST(PayoffTable, APopulationBecomesItsSymmetricGame) {
  const PayoffTable table = PayoffTable::of(
      scenario_of(R"("game": {"kind": "population", "payoffs": [[1, 2], ["1/3", 4]]})").game());
  EXPECT_EQ(to_text(table.reshaped({2, 3}).game()["payoffs"]),
            R"([[[1,2,0],["1/3",4,0]],[[1,"1/3",0],[2,4,0]]])");
}

TEST(PayoffTable, NegatingAFormulaNegatesItsValue) {
  for (const char* text : {"a", "-a", "a - 1", "-a + 1", "-a^2", "−a", "1e-3", "2*-a", "+a"}) {
    EXPECT_EQ(Node(negated(text), "").constant({{"a", 3}}), -Formula(text).value({{"a", 3}}))
        << text;
  }
}

TEST(MatrixText, ReadsWhatNumPyPrintsAndPeopleType) {
  const ComplexMatrix expected{{0.5, Complex(0, -1)}, {Complex(0.25, 1), -2}};
  for (const char* text :
       {"[[ 0.5 +0.j -0.  -1.j]\n [ 0.25+1.j -2.  +0.j]]",
        "array([[ 0.5 +0.j, -0.  -1.j],\r\n       [ 0.25+1.j,\n -2.  +0.j]], dtype=complex64)",
        "[[5.0e-01+0.e+00j 0.0e+00-1.e+00j]\n [2.5e-01+1.e+00j -2.0e+00+0.e+00j]]",
        "[[(0.5+0j), -1j], [(0.25+1j), (-2+0j)]]", "1/2 -i\n1/4+i −2", "[0.5, -1i; 0.25 + 1i, -2]",
        "0.5\t-j\n0.25+j\t-2\n"}) {
    EXPECT_EQ(read_matrix_text(text), expected) << text;
  }
  EXPECT_EQ(read_matrix_text(matrix_text(expected / 3)), expected / 3);
}

TEST(MatrixText, SaysWhatIsWrong) {
  for (const auto& [text, message] :
       std::vector<std::pair<std::string, std::string>>{{"[[1 ... 2]\n [3 ... 4]]", "threshold"},
                                                        {"1 2\n3", "row 2 has 1"},
                                                        {"1 2\n3 x", "row 2: \"x\""},
                                                        {"", "1 to 1024 rows"}}) {
    EXPECT_TRUE(mentions(refusal_of([&] { return read_matrix_text(text); }), message));
  }
}

TEST(Sheet, LabelsThatLookLikeNumbersSurvive) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[1, 2], [3, 4]], "strategies": [["10", "-5"]]})");
  Sheet::Rows rows;
  std::istringstream text(write_table(scenario));
  for (std::string line; std::getline(text, line);)
    boost::split(rows.emplace_back(), line, boost::is_any_of(","));
  EXPECT_EQ(Sheet(rows, false).scenario(TableUse::population)["game"], scenario.json()["game"]);
}

}  // namespace
}  // namespace saddle
