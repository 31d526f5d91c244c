#include "web/ui/pane.h"

#include <format>

#include "engine/simulation/deadline.h"
#include "web/figures/findings.h"
#include "web/figures/text.h"

namespace saddle {
namespace {

/// The scenario's notes, and the words of the lesson's open step.
Json words_of(const Scenario& scenario) {
  const Json& json = scenario.json();
  Json words{{"title", json.value("title", "")}, {"notes", json.value("notes", "")}};
  if (!json.contains("lesson")) return words;
  const Index step = scenario.view("step");
  Json& lesson = words["lesson"] = {{"index", step}, {"count", json["lesson"].size()}};
  for (const char* key : {"title", "notes", "question", "answer"})
    lesson[key] = json["lesson"][step].value(key, "");
  return words;
}

/// What the words can quote: `{clock}`, a parameter by name, or `{2.gap}` for run 2's gap.
Json live_numbers(const Scene& scene, const std::string& words) {
  Json numbers{{"clock", number_text(scene.clock, 4)}};
  for (const auto& [name, value] : scene.scenario.parameters())
    numbers[name] = number_text(value, 4);
  for (Index run = 0; run < scene.count(); ++run) {
    const Table series = scene.runs[run]->table("series");
    for (const std::string& column : series.columns()) {
      const std::string name = std::format("{}.{}", run + 1, column);
      if (words.contains("{" + name + "}")) numbers[name] = number_text(series.last(column), 4);
    }
  }
  return numbers;
}

}  // namespace

void Pane::send(const std::string& type, Json content) {
  if (sent_[type] == content) return;
  session_.emit(type, content);
  sent_[type] = std::move(content);
}

void Pane::update(const Scene& scene, Box box) {
  send("pane", Json::array({box.low.x(), box.low.y(), box.width(), box.height()}));
  const Subject subject{session_.document().current(), scene.concealed};
  if (std::exchange(worded_, subject) != subject || !session_.playback().playing())
    next_reading_ = 0;
  // Numbers that change on every frame cannot be read.
  if (seconds_now() < next_reading_) return;
  next_reading_ = seconds_now() + 0.25;

  Json words = words_of(scene.scenario);
  words["opening"] = session_.openings();
  send("words", words);
  send("findings",
       {{"sections", findings_text(scene)},
        {"concealable", scene.scenario.lists("hidden", "analysis")},
        {"concealed", scene.concealed},
        {"held", session_.jobs().held()},
        {"progress", is_done(*scene.analysis) ? 1 : scene.analysis->head.value("progress", 1.0)}});
  send("standings", {{"runs", standings_text(scene)},
                     {"resting", !session_.playback().playing() && session_.jobs().settled()},
                     {"numbers", live_numbers(scene, to_text(words))}});
}

}  // namespace saddle
