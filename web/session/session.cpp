#include "web/session/session.h"

#include "engine/scenario/lesson.h"
#include "engine/scenario/timeline.h"
#include "engine/scenario/view_edits.h"
#include "engine/simulation/result.h"

namespace saddle {
namespace {

/// A step that asks for a prediction must not give the answer away.
bool asks_question(const Scenario& scenario) {
  return !scenario.steps().empty() && !scenario.steps()[scenario.view().step].question.empty();
}

}  // namespace

Session::Session(int cores, Host host) : host_(std::move(host)), jobs_(cores, host_.order) {}

void Session::follow(const Document::Shared& before) {
  if (before) playback_.follow_edit(*before, scenario());
  labs_[lab_of(scenario().game())] = document_.current();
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
  if (const auto& moment = scenario().view().at) playback_.seek(*moment);
  else if (asks_question(scenario())) playback_.seek(0);
  else if (still_) playback_.seek(natural_end(scenario()));
  else playback_.play();
}

// A paused moment belongs to the link that it came in, so an edit drops it. An edit that sets one
// only moves the clock.
void Session::edit(const Change& change) {
  const Document::Shared before = document_.current();
  Json json = before->json();
  take_moment(json);
  change(json);
  if (const auto moment = take_moment(json)) {
    playback_.pause();
    playback_.seek(*moment);
  }
  document_.replace(with_step_following(before->json(), std::move(json)));
  follow(before);
}

void Session::replace(Json json) {
  take_moment(json);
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
    host_.send(ScenarioChanged{});
}

void Session::visit(Lab lab, const std::string& entry) {
  if (lab == lab_of(scenario().game())) return;
  if (labs_.contains(lab)) open(labs_[lab]->json());
  else host_.send(EntryWanted{entry});
}

double Session::clock() const {
  return scenario().counts_steps() ? std::floor(playback_.clock()) : playback_.clock();
}

Json Session::shared() const {
  Json json = scenario().json();
  if (!playback_.playing()) set_view(json, &ViewSpec::at, clock());
  else take_moment(json);
  return json;
}

bool Session::at_end() const { return clock() == natural_end(scenario()) || playback_.exhausted(); }

// A run that has come to its end was not paused there by choice, and the end is the answer.
void Session::add_step() {
  Json json = with_step_added(scenario().json());
  if (!playback_.playing()) json = with_step_moment(std::move(json), at_end() ? 0 : clock());
  open(at_lesson_step(json, scenario().steps().empty() ? 0 : scenario().view().step + 1));
}

Json Session::step_as_opened() const {
  const Index step = scenario().view().step;
  const std::size_t steps = scenario().steps().size();
  const bool changed = steps > 0 && steps == opened_->steps().size() &&
                       step == opened_->view().step &&
                       !same_scene(scenario().json(), opened_->json(), step);
  return changed ? opened_->json() : Json();
}

// The jobs follow an edit only here: the scene that it was made in still points at their reports.
Scene Session::scene(const Theme& theme) {
  jobs_.set_scenario(document_.current());
  Scene now(scenario(), jobs_, theme, clock(), horizon_for(scenario(), playback_.furthest()));
  now.concealed = concealed();
  return now;
}

bool Session::reported() {
  return std::ranges::all_of(scene(Theme::of(false)).runs, [](const Status* run) {
    return run->current() || !run->error.empty();
  });
}

void Session::receive(const Reply& reply) {
  if (const std::string error = jobs_.receive(reply); !error.empty()) alert(error);
  // Runs wait for the analysis, and building the scene starts them.
  if (jobs_.waiting()) scene(Theme::of(false));
  collect_answers();
}

double Session::rest() {
  // The clock waits for every run's first report, so nothing moves until then.
  if (!reported()) return 0.5;
  // A GAN's picture changes only with each report, so more frames would be no smoother.
  if (playback_.playing())
    return scenario().game().can.sampled ? std::min(playback_.cost() / 10, 0.06) : 0;
  return jobs_.settled() ? 0 : std::min(jobs_.since_last_order() / 4, 0.25);
}

void Session::ask_runs(Question question, Answered answered) {
  questions_.push_back({question, std::move(answered)});
  jobs_.ask_runs(questions_.front().question);
  collect_answers();
}

void Session::collect_answers() {
  if (questions_.empty()) return;
  const Scene now = scene(Theme::of(false));
  const Question question = questions_.front().question;
  std::vector<Answer> answers;
  std::string error = now.analysis.error;
  for (const Reported<Run>* run : now.runs) {
    if (run->current() && run->answer && run->answer->question == question)
      answers.push_back(*run->answer);
    if (!run->stale && !run->error.empty()) error = run->error;
  }
  const bool analysed =
      question != Question::result || (now.analysis.current() && now.analysis.done);
  if (error.empty() && (std::ssize(answers) < now.count() || !analysed)) return;

  if (error.empty()) questions_.front().answered(now, answers);
  else host_.send(Failure{error});
  questions_.pop_front();
  jobs_.ask_runs(questions_.empty() ? Question::none : questions_.front().question);
  collect_answers();
}

void Session::find_result(std::function<void(const Json&)> found) {
  jobs_.hold(false);
  playback_.pause();
  playback_.seek(natural_end(scenario()));
  ask_runs(Question::result,
           [found = std::move(found)](const Scene& scene, const std::vector<Answer>& answers) {
             found(assemble_result(scene.scenario, scene.analysis.findings, json_of(answers)));
           });
}

}  // namespace saddle
