#include "engine/scenario/lesson.h"

#include "engine/scenario/view.h"

namespace saddle {
namespace {

const Words kSceneKeys{"game", "parameters", "start", "runs", "stop", "seed", "view"};

/// Sets a key of a scenario's or a scene's view. Null removes it.
void set_in_view(Json& scene, const char* key, const Json& value) {
  Json& view = scene["view"];
  if (!value.is_null()) view[key] = value;
  else if (view.is_object()) view.erase(key);
  if (view == Json::object()) view = nullptr;
}

Json in_view(const Json& scene, const char* key) {
  return scene.contains("view") && scene["view"].contains(key) ? scene["view"][key] : Json();
}

Index open_step(const Json& scenario) {
  const Json step = in_view(scenario, "step");
  return step.is_number() ? step.get<Index>() : 0;
}

/// The keys that a lesson sets, with null for any that the scenario lacks.
Json scene_of(const Json& scenario) {
  Json scene = Json::object();
  for (const std::string_view key : kSceneKeys) scene[key] = scenario.value(key, Json());
  set_in_view(scene, "step", nullptr);
  return scene;
}

/// Likewise without the moment, which playing changes and no edit does.
Json timeless_scene_of(const Json& scenario) {
  Json scene = scene_of(scenario);
  set_in_view(scene, "at", nullptr);
  return scene;
}

Json scene_at(const Json& lesson, Index step) {
  Json scene = Json::object();
  for (Index i = 0; i <= step; ++i) scene.update(lesson[i]["changes"]);
  return scene;
}

/// Edits a lesson while every step holds its whole scene, so that a change to one step leaves the
/// others alone. Afterwards each again holds only what differs from the step before.
void edit_steps(Json& lesson, const auto& edit) {
  Json scene = Json::object();
  for (Json& step : lesson) {
    scene.update(step["changes"]);
    step["changes"] = scene;
  }
  edit(lesson);
  for (Index i = std::ssize(lesson) - 1; i > 0; --i) {
    for (const std::string_view key : kSceneKeys) {
      if (lesson[i]["changes"][key] == lesson[i - 1]["changes"][key])
        lesson[i]["changes"].erase(key);
    }
  }
}

}  // namespace

std::vector<StepWords> words_of_steps(const Json& lesson) {
  std::vector<StepWords> steps;
  for (const Json& step : lesson) {
    StepWords& words = steps.emplace_back();
    for_each_field<StepWords>(
        [&](const std::string& key, auto field) { words.*field = step.value(key, ""); });
  }
  return steps;
}

Json read_lesson(const Node& scenario) {
  const Node steps = scenario["lesson"];
  const Index count = steps.expect_list(1, kMaxLessonSteps, "steps");
  Json lesson = steps.json();
  for (Index i = 0; i < count; ++i) {
    const Node step = steps.at(i);
    step.expect_keys({"title", "notes", "question", "answer", "changes"});
    for_each_field<StepWords>([&](const std::string& key, auto /*field*/) {
      if (step.has(key)) step[key].text(kMaxNotes);
    });
    step.object_at("changes").expect_keys(kSceneKeys);
    Json changes = i == 0 ? scene_of(scenario.json()) : Json::object();
    changes.update(step.object_at("changes").json());
    if (changes.contains("view")) drop_device_settings(changes["view"]);
    lesson[i]["changes"] = changes;
  }
  return lesson;
}

Json at_lesson_step(Json scenario, Index step) {
  const Json scene = scene_at(scenario["lesson"], step);
  for (const auto& [key, value] : scene.items()) {
    if (value.is_null()) scenario.erase(key);
    else scenario[key] = value;
  }
  if (scenario["view"].is_object() || scenario["view"].is_null()) scenario["view"]["step"] = step;
  return scenario;
}

bool same_scene(const Json& scenario, const Json& other, Index step) {
  const auto has_step = [&](const Json& one) {
    return one.contains("lesson") && step < std::ssize(one["lesson"]);
  };
  return has_step(scenario) && has_step(other) &&
         scene_at(scenario["lesson"], step) == scene_at(other["lesson"], step);
}

Json with_step_added(Json scenario) {
  const Json scene = timeless_scene_of(scenario);
  const Index step = scenario.contains("lesson") ? open_step(scenario) + 1 : 0;
  edit_steps(scenario.emplace("lesson", Json::array()).first.value(),
             [&](Json& steps) { steps.insert(steps.begin() + step, Json{{"changes", scene}}); });
  scenario["view"]["step"] = step;
  return scenario;
}

Json with_scene_in_step(Json scenario, Index step, const Json& source) {
  Json scene = timeless_scene_of(source);
  edit_steps(scenario["lesson"], [&](Json& steps) {
    set_in_view(scene, "at", in_view(steps[step]["changes"], "at"));
    steps[step]["changes"] = scene;
  });
  return scenario;
}

Json with_step_following(const Json& before, Json after) {
  if (!before.contains("lesson") || !after.contains("lesson")) return after;
  const Index step = open_step(after);
  const bool scene_changed = timeless_scene_of(after) != timeless_scene_of(before);
  const bool step_changed = step != open_step(before) || !same_scene(after, before, step);
  if (scene_changed == step_changed) return after;
  return step_changed ? at_lesson_step(after, step) : with_scene_in_step(after, step, after);
}

Json with_step_moment(Json scenario, std::optional<double> moment) {
  const Index step = open_step(scenario);
  edit_steps(scenario["lesson"], [&](Json& steps) {
    set_in_view(steps[step]["changes"], "at", moment ? Json(*moment) : Json());
  });
  return scenario;
}

Json with_step_moved(Json scenario, Index to) {
  const Index from = open_step(scenario);
  edit_steps(scenario["lesson"], [&](Json& steps) {
    const Json moved = steps[from];
    steps.erase(from);
    steps.insert(steps.begin() + to, moved);
  });
  scenario["view"]["step"] = to;
  return scenario;
}

Json without_lesson_step(Json scenario, Index step) {
  if (scenario["lesson"].size() == 1) {
    scenario.erase("lesson");
    scenario["view"].erase("step");
    return scenario;
  }
  edit_steps(scenario["lesson"], [&](Json& steps) { steps.erase(step); });
  return at_lesson_step(std::move(scenario), std::max<Index>(step - 1, 0));
}

Json with_limits_in_every_step(Json scenario) {
  edit_steps(scenario["lesson"], [&](Json& steps) {
    for (Json& step : steps) {
      for (const char* list : {"hidden", "locked"})
        set_in_view(step["changes"], list, in_view(scenario, list));
    }
  });
  return scenario;
}

}  // namespace saddle
