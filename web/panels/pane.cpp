#include "web/panels/pane.h"

#include <fmt/format.h>

#include "web/figures/catalogue.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/rest_markers.h"
#include "web/figures/shared/standings.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

/// The scenario's notes, and the words of the lesson's open step.
WordsShown words_of(const Scenario& scenario, int opening) {
  WordsShown words{scenario.title(), scenario.notes(), opening};
  if (scenario.steps().empty()) return words;
  const auto& [title, notes, question, answer] = scenario.steps()[scenario.view().step];
  words.lesson = {
      scenario.view().step, std::ssize(scenario.steps()), title, notes, question, answer};
  return words;
}

std::vector<RunStanding> standings_of(const Scene& scene) {
  std::vector<RunStanding> runs;
  for (Index run = 0; run < scene.count(); ++run)
    runs.push_back({run_name(scene.scenario, run), colour_text(scene.theme.series(run)),
                    standing_text(scene, run)});
  return runs;
}

/// What the words can quote: `{clock}`, a parameter by name, or `{2.gap}` for run 2's gap.
std::map<std::string, std::string> live_numbers(const Scene& scene, const std::string& words) {
  std::map<std::string, std::string> numbers{{"clock", number_text(scene.clock, 4)}};
  for (const auto& [name, value] : scene.scenario.parameters())
    numbers[name] = number_text(value, 4);
  for (Index run = 0; run < scene.count(); ++run) {
    const Table& series = scene.frame(run).series;
    for (const std::string& column : series.columns) {
      const std::string name = fmt::format("{}.{}", run + 1, column);
      if (words.contains("{" + name + "}")) numbers[name] = number_text(series.last(column), 4);
    }
  }
  return numbers;
}

}  // namespace

void Pane::update(const Scene& scene, Box box) {
  const Host& host = session_.host();
  place_(host, {box.low.x(), box.low.y(), box.width(), box.height()});
  const Subject subject{session_.document().current(), scene.concealed};
  if (std::exchange(worded_, subject) != subject || !session_.playback().playing())
    next_reading_ = 0;
  // A job is dropped unless it is asked for on every frame.
  rests_in_focus(scene);
  // They are sent only now and then, since nobody can read numbers that change on every frame.
  if (seconds_now() < next_reading_) return;
  next_reading_ = seconds_now() + 0.25;

  const WordsShown words = words_of(scene.scenario, session_.openings());
  words_(host, words);
  findings_(host, {.sections = findings_text(scene),
                   .progress = scene.analysis.progress.value_or(1),
                   .held = session_.jobs().held(),
                   .concealable = scene.scenario.hides(Part::analysis),
                   .concealed = scene.concealed});
  standings_(host,
             {standings_of(scene), !session_.playback().playing() && session_.jobs().settled(),
              live_numbers(scene, to_text(words))});
}

}  // namespace saddle
