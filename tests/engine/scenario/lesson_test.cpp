#include "engine/scenario/lesson.h"

#include "tests/support.h"

namespace saddle {
namespace {

Json lesson_of(const std::string& steps) {
  return scenario_of(R"("game": {"kind": "population", "payoffs": [[0, 1], [-1, 0]]}, "lesson": )" +
                     steps)
      .json();
}

std::vector<int> seeds_of(const Json& scenario) {
  std::vector<int> seeds;
  for (Index step = 0; step < std::ssize(scenario["lesson"]); ++step)
    seeds.push_back(at_lesson_step(scenario, step)["seed"]);
  return seeds;
}

Json edited(const Json& scenario, const std::string& pointer, const Json& value) {
  Json after = scenario;
  after[Json::json_pointer(pointer)] = value;
  return Scenario(with_step_following(scenario, after)).json();
}

TEST(Lesson, AStepDoesNotDependOnTheKeysOutsideTheLesson) {
  const Scenario opened(lesson_of(
      R"([{"changes": {"seed": 5}}, {"changes": {"stop": {"steps": 3}}}, {"changes": {"stop": null}}])"));
  EXPECT_EQ(opened.seed(), 5);
  Json meddled = opened.json();
  meddled["start"] = Json::parse("[[0.9, 0.1]]");
  const Scenario second(at_lesson_step(meddled, 1));
  EXPECT_EQ(second.start(), opened.start());
  EXPECT_EQ(second.stop()->amount, 3);
  EXPECT_FALSE(Scenario(at_lesson_step(second.json(), 2)).stop());
  EXPECT_EQ(Scenario(at_lesson_step(second.json(), 0)).json(), opened.json());
}

// The model is a plain list of seeds, in which no step inherits from another.
TEST(Lesson, AnyRunOfChangesTouchesOnlyTheOpenStep) {
  Random random(1, Purpose::search);
  Json json = lesson_of(R"([{"changes": {"seed": 5}}, {}, {}])");
  std::vector<int> seeds{5, 5, 5};
  for (int turn = 0; turn < 400; ++turn) {
    const Index open = json["view"]["step"];
    const Index other = random.below(std::ssize(seeds));
    const Index change = random.below(5);
    const int seed = seeds[open];
    if (change == 0) {
      json = at_lesson_step(json, other);
    } else if (change == 1 && seeds.size() < 8) {
      json = with_step_added(json);
      seeds.insert(seeds.begin() + open + 1, seed);
    } else if (change == 2 && seeds.size() > 1) {
      json = without_lesson_step(json, open);
      seeds.erase(seeds.begin() + open);
    } else if (change == 3) {
      json = with_step_moved(json, other);
      seeds.erase(seeds.begin() + open);
      seeds.insert(seeds.begin() + other, seed);
    } else {
      seeds[open] = static_cast<int>(random.below(3));
      json = edited(json, "/seed", seeds[open]);
    }
    json = Scenario(json).json();
    ASSERT_EQ(seeds_of(json), seeds) << turn;
    ASSERT_EQ(json["seed"], seeds[json["view"]["step"]]) << turn;
  }
}

TEST(Lesson, EditingTheOpenStepAsTextChangesTheScene) {
  const Json json = edited(lesson_of("[{}, {}]"), "/lesson/0/changes/seed", 7);
  EXPECT_EQ(json["seed"], 7);
  EXPECT_EQ(edited(json, "/lesson/1/changes/seed", 8)["seed"], 7);
}

TEST(Lesson, AStepKeepsItsMomentThroughEdits) {
  Json json = with_step_moment(lesson_of("[{}, {}]"), 2.5);
  json = edited(json, "/view/zoom", 3);
  EXPECT_EQ(at_lesson_step(json, 0)["view"], Json::parse(R"({"zoom": 3, "at": 2.5, "step": 0})"));
  EXPECT_EQ(at_lesson_step(json, 1)["view"], Json::parse(R"({"step": 1})"));
}

TEST(Lesson, LimitsCanBeGivenToEveryStep) {
  Json json = lesson_of(R"([{}, {"changes": {"view": {"zoom": 2, "hidden": ["runs"]}}}])");
  json = with_limits_in_every_step(edited(json, "/view/locked", Json::array({"game"})));
  EXPECT_EQ(at_lesson_step(json, 1)["view"],
            Json::parse(R"({"zoom": 2, "locked": ["game"], "step": 1})"));
}

TEST(Lesson, AnEditThatSpoilsAnotherStepIsRefused) {
  const Scenario sound(lesson_of("[{}, {}, {}]"));
  Json spoilt = sound.json();
  spoilt["lesson"][2]["changes"]["seed"] = -1;
  EXPECT_TRUE(
      mentions(refusal_of([&] { return Scenario(spoilt, &sound); }), "lesson[2].changes.seed"));
}

}  // namespace
}  // namespace saddle
