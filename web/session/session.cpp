#include "web/session/session.h"

#include "engine/simulation/result.h"
#include "engine/simulation/timeline.h"

namespace saddle {
namespace {

/// Presentation mode belongs to the room, so it outlasts a change of scenario.
Json with_presenting(Json scenario, bool presenting) {
  if (presenting) scenario["view"]["presenting"] = true;
  else if (scenario.contains("view")) scenario["view"].erase("presenting");
  return scenario;
}

}  // namespace

Session::Session(int cores, Emit emit)
    : emit_(std::move(emit)), jobs_(cores, [this](int worker, const Json& order) {
        emit_("order", std::to_string(worker) + " " + to_text(order));
      }) {}

void Session::follow(const Document::Shared& before) {
  if (before) playback_.follow_edit(*before, scenario());
  labs_[lab_of(scenario().kind())] = document_.current();
}

void Session::open(const Json& json) {
  const bool presenting = document_.current() && scenario().view("presenting");
  document_.commit();
  document_.replace(json);
  if (presenting) document_.replace(with_presenting(scenario().json(), true));
  document_.commit();
  follow(nullptr);
  playback_.rewind();
  playback_.play();
  if (!scenario().view().contains("at") && !still_) return;
  playback_.pause();
  playback_.seek(scenario().view().value("at", natural_end(scenario())));
}

// A paused moment belongs to the link that it came in, so an edit drops it. An edit that sets one
// only moves the clock.
void Session::edit(const Change& change) {
  const Document::Shared before = document_.current();
  Json json = before->json();
  if (json.contains("view")) json["view"].erase("at");
  change(json);
  if (json.contains("view") && json["view"].contains("at")) {
    playback_.pause();
    playback_.seek(json["view"]["at"]);
    json["view"].erase("at");
  }
  document_.replace(json);
  follow(before);
}

void Session::replace(Json json) {
  if (json.contains("view")) json["view"].erase("at");
  edit([&](Json& scenario) { scenario = json; });
}

void Session::attempt(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Refusal& refusal) {
    alert(refusal.what());
  }
}

void Session::undo() {
  const Document::Shared before = document_.current();
  document_.undo();
  follow(before);
}

void Session::redo() {
  const Document::Shared before = document_.current();
  document_.redo();
  follow(before);
}

void Session::settle(bool typing) {
  if (!typing) document_.commit();
  if (std::exchange(announced_, document_.current()) != document_.current())
    emit("scenario", nullptr);
}

void Session::visit(Kind lab, const std::string& entry) {
  if (lab == lab_of(scenario().kind())) return;
  if (labs_.contains(lab)) open(with_presenting(labs_[lab]->json(), false));
  else emit("entry", entry);
}

Json Session::shared() const {
  Json json = scenario().json();
  if (!playback_.playing())
    json["view"]["at"] =
        scenario().counts_steps() ? std::floor(playback_.clock()) : playback_.clock();
  else if (json.contains("view")) json["view"].erase("at");
  return json;
}

// The jobs follow an edit only here: the scene that it was made in still points at their reports.
Scene Session::scene(const Theme& theme) {
  jobs_.set_scenario(document_.current());
  const double clock =
      scenario().counts_steps() ? std::floor(playback_.clock()) : playback_.clock();
  return {scenario(), jobs_, theme, clock, horizon_for(scenario(), playback_.furthest())};
}

bool Session::reported() {
  return std::ranges::all_of(scene(Theme::of(false)).runs, [](const Packet* run) {
    return is_current(*run) || run->head.contains("error");
  });
}

void Session::receive(Json head, std::span<const float> values) {
  if (const std::string error = jobs_.receive(std::move(head), values); !error.empty())
    alert(error);
  // Runs wait for the analysis, and building the scene starts them.
  if (jobs_.waiting()) scene(Theme::of(false));
  collect_answers();
}

// A GAN's samples jump from report to report, so more frames would be no smoother.
double Session::rest() const {
  if (playback_.playing())
    return scenario().kind() == Kind::gan ? std::min(playback_.cost() / 10, 0.06) : 0;
  return jobs_.settled() ? 0 : std::min(jobs_.since_last_order() / 4, 0.25);
}

void Session::ask_runs(const std::string& question, Answered answered) {
  questions_.push_back({question, std::move(answered)});
  jobs_.ask_runs(questions_.front().name);
  collect_answers();
}

void Session::collect_answers() {
  if (questions_.empty()) return;
  const Scene now = scene(Theme::of(false));
  const std::string& question = questions_.front().name;
  Json answers = Json::array();
  std::string error = now.analysis->head.value("error", "");
  for (const Packet* run : now.runs) {
    if (is_current(*run) && run->head.contains("answer") && run->head["answer"].contains(question))
      answers.push_back(run->head["answer"][question]);
    if (!run->head.contains("stale")) error = run->head.value("error", error);
  }
  const bool analysed =
      question != "result" || (is_current(*now.analysis) && is_done(*now.analysis));
  if (error.empty() && (std::ssize(answers) < now.count() || !analysed)) return;

  if (error.empty()) questions_.front().answered(now, answers);
  else emit("failure", error);
  questions_.pop_front();
  jobs_.ask_runs(questions_.empty() ? "" : questions_.front().name);
  collect_answers();
}

void Session::find_result(std::function<void(const Json&)> found) {
  jobs_.hold(false);
  playback_.pause();
  playback_.seek(natural_end(scenario()));
  ask_runs("result", [found = std::move(found)](const Scene& scene, const Json& runs) {
    found(assemble_result(scene.scenario, scene.analysis->head["findings"], runs));
  });
}

}  // namespace saddle
