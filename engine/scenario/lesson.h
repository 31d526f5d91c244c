#pragma once

#include "engine/scenario/node.h"

// A lesson is a list of steps. Each has words, and `changes`: scenario keys that it replaces.
namespace saddle {

inline constexpr Index kMaxLessonSteps = 40;
inline constexpr std::size_t kMaxNotes = 20'000;

/// Checks a scenario's lesson. The first step is given every key that it leaves alone, so that a
/// step can be opened whatever the student has changed since.
Json read_lesson(const Node& scenario);
/// The scenario as a step of its lesson sets it.
Json at_lesson_step(Json scenario, Index step);
/// The scenario with its present experiment stored in a step, which is added if it is new.
Json with_scene_in_step(Json scenario, Index step, bool insert);
Json without_lesson_step(Json scenario, Index step);

}  // namespace saddle
