#include "web/session/session.h"

#include "engine/scenario/lesson.h"
#include "engine/simulation/result.h"
#include "engine/simulation/timeline.h"

namespace saddle {
namespace {

/// A step that asks for a prediction must not give the answer away.
bool asks_question(const Scenario& scenario) {
  const Json& json = scenario.json();
  return json.contains("lesson") &&
         !json["lesson"][scenario.view("step").get<Index>()].value("question", "").empty();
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
  document_.commit();
  document_.replace(json);
  document_.commit();
  follow(nullptr);
  opened_ = document_.current();
  ++openings_;
  revealed_ = false;
  playback_.rewind();
  playback_.pause();
  if (scenario().view().contains("at")) playback_.seek(scenario().view("at"));
  else if (asks_question(scenario())) playback_.seek(0);
  else if (still_) playback_.seek(natural_end(scenario()));
  else playback_.play();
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
  document_.replace(with_step_following(before->json(), std::move(json)));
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
  if (labs_.contains(lab)) open(labs_[lab]->json());
  else emit("entry", entry);
}

double Session::clock() const {
  return scenario().counts_steps() ? std::floor(playback_.clock()) : playback_.clock();
}

Json Session::shared() const {
  Json json = scenario().json();
  if (!playback_.playing()) json["view"]["at"] = clock();
  else if (json.contains("view")) json["view"].erase("at");
  return json;
}

bool Session::at_end() const { return clock() == natural_end(scenario()) || playback_.exhausted(); }

// A run that has come to its end was not paused there by choice, and the end is the answer.
void Session::add_step() {
  Json json = with_step_added(scenario().json());
  if (!playback_.playing()) json = with_step_moment(std::move(json), at_end() ? 0 : clock());
  open(at_lesson_step(json, json["view"]["step"]));
}

Json Session::step_as_opened() const {
  const Json& now = scenario().json();
  const Json& then = opened_->json();
  const Index step = scenario().view("step");
  const bool changed = now.contains("lesson") && then.contains("lesson") &&
                       step == opened_->view("step") &&
                       now["lesson"].size() == then["lesson"].size() &&
                       !same_scene(now["lesson"], then["lesson"], step);
  return changed ? then : Json();
}

// The jobs follow an edit only here: the scene that it was made in still points at their reports.
Scene Session::scene(const Theme& theme) {
  jobs_.set_scenario(document_.current());
  Scene now(scenario(), jobs_, theme, clock(), horizon_for(scenario(), playback_.furthest()));
  now.concealed = concealed();
  return now;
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

double Session::rest() {
  // The clock waits for every run's first report, so nothing moves until then.
  if (!reported()) return 0.5;
  // A GAN's samples jump from report to report, so more frames would be no smoother.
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
