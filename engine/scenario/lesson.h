#pragma once

#include <optional>

#include "engine/base/fields.h"
#include "engine/base/node.h"

// A lesson is a list of steps. Each has words, and `changes`: scenario keys that it replaces.
// The keys as they stand at a step are its scene. `view.step` names the step that is open.
namespace saddle {

inline constexpr Index kMaxLessonSteps = 40;
inline constexpr std::size_t kMaxNotes = 20'000;

struct StepWords {
  std::string title;
  std::string notes;
  std::string question;
  std::string answer;
};
BOOST_DESCRIBE_STRUCT(StepWords, (), (title, notes, question, answer))

/// The words of each step of a lesson that has been checked.
std::vector<StepWords> words_of_steps(const Json& lesson);
/// Checks a scenario's lesson. The first step is given every key that it leaves alone, so that no
/// step depends on the keys outside the lesson.
Json read_lesson(const Node& scenario);
/// The scenario as a step of its lesson sets it.
Json at_lesson_step(Json scenario, Index step);
/// Whether two scenarios' lessons both have this step, and give it the same scene.
bool same_scene(const Json& scenario, const Json& other, Index step);

/// The scenario with its present scene as a new step, which follows the open one and is opened.
Json with_step_added(Json scenario);
/// The scenario with the scene of a `source` in one of its steps, which keeps its own moment.
Json with_scene_in_step(Json scenario, Index step, const Json& source);
/// Completes an edit, so that the open step holds the scene on show. Whichever of the two the edit
/// changed is copied to the other. The other steps stay as they were.
Json with_step_following(const Json& before, Json after);
/// The scenario with the open step paused at a moment, or else starting from the beginning.
Json with_step_moment(Json scenario, std::optional<double> moment);
/// The scenario with the open step at another place in the lesson.
Json with_step_moved(Json scenario, Index to);
Json without_lesson_step(Json scenario, Index step);
/// The scenario with the parts that are now hidden or locked made so in every step.
Json with_limits_in_every_step(Json scenario);

}  // namespace saddle
