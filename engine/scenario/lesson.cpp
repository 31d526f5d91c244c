#include "engine/scenario/lesson.h"

namespace saddle {
namespace {

const Words kSceneKeys{"game", "parameters", "start", "runs", "stop", "seed", "view"};

/// The keys that a lesson sets, with null for any that the scenario lacks.
Json scene_of(const Json& scenario) {
  Json scene = Json::object();
  for (const std::string_view key : kSceneKeys) scene[key] = scenario.value(key, Json());
  if (scene["view"].is_object()) scene["view"].erase("step");
  return scene;
}

/// Gives every step its whole scene, so that steps can be moved and changed one by one.
void expand(Json& lesson) {
  Json scene = Json::object();
  for (Json& step : lesson) {
    scene.update(step["changes"]);
    step["changes"] = scene;
  }
}

/// Leaves in each step only what differs from the step before.
void condense(Json& lesson) {
  for (Index i = std::ssize(lesson) - 1; i > 0; --i) {
    for (const std::string_view key : kSceneKeys) {
      if (lesson[i]["changes"][key] == lesson[i - 1]["changes"][key])
        lesson[i]["changes"].erase(key);
    }
  }
}

}  // namespace

Json read_lesson(const Node& scenario) {
  const Node steps = scenario["lesson"];
  const Index count = steps.expect_list(1, kMaxLessonSteps, "steps");
  Json lesson = steps.json();
  for (Index i = 0; i < count; ++i) {
    const Node step = steps.at(i);
    step.expect_keys({"title", "notes", "question", "answer", "changes"});
    for (const char* key : {"title", "notes", "question", "answer"}) {
      if (step.has(key)) step[key].text(kMaxNotes);
    }
    step.object_at("changes").expect_keys(kSceneKeys);
    Json changes = i == 0 ? scene_of(scenario.json()) : Json::object();
    changes.update(step.object_at("changes").json());
    lesson[i]["changes"] = changes;
  }
  return lesson;
}

Json at_lesson_step(Json scenario, Index step) {
  Json scene = Json::object();
  for (Index i = 0; i <= step; ++i) scene.update(scenario["lesson"][i]["changes"]);
  for (const auto& [key, value] : scene.items()) {
    if (value.is_null()) scenario.erase(key);
    else scenario[key] = value;
  }
  if (scenario["view"].is_object() || scenario["view"].is_null()) scenario["view"]["step"] = step;
  return scenario;
}

Json with_scene_in_step(Json scenario, Index step, bool insert) {
  Json lesson = scenario.value("lesson", Json::array());
  expand(lesson);
  if (insert) lesson.insert(lesson.begin() + step, Json::object());
  lesson[step]["changes"] = scene_of(scenario);
  condense(lesson);
  scenario["lesson"] = lesson;
  scenario["view"]["step"] = step;
  return scenario;
}

Json without_lesson_step(Json scenario, Index step) {
  Json& lesson = scenario["lesson"];
  if (lesson.size() == 1) {
    scenario.erase("lesson");
    scenario["view"].erase("step");
    return scenario;
  }
  expand(lesson);
  lesson.erase(step);
  condense(lesson);
  return at_lesson_step(std::move(scenario), std::max<Index>(step - 1, 0));
}

}  // namespace saddle
