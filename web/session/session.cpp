#include "web/session/session.h"

#include <boost/algorithm/string/join.hpp>

#include "engine/scenario/lesson.h"
#include "engine/scenario/places.h"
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

// An alert is about the scenario that it was shown with. A job's failure holds for the same
// numbers.
void Session::follow(const Document::Shared& before) {
  if (before == document_.current()) return;
  job_failed_ = job_failed_ && before && scenario().same_numbers(*before);
  if (!job_failed_) alert("");
  labs_[lab_of(scenario().game())] = {document_.current()};
  pen_ = pen_ || scenario().game().blank;
}

void Session::open(const Json& json) {
  open_step(json);
  ++arrivals_;
}

void Session::open_step(const Json& json) {
  auto next = std::make_shared<const Scenario>(json, document_.current().get());
  commit();
  if (document_.current()) labs_[lab_of(scenario().game())].playback = playback_;
  pen_ = false;
  from_now_.reset();
  document_.show(std::move(next));
  document_.commit();
  drafts_.clear();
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

void Session::show(Revision revision) {
  const Document::Shared before = document_.current();
  document_.show(std::move(revision.scenario));
  remarks_ = std::move(revision.remarks);
  playback_.follow_edit(*before, scenario());
  if (revision.moment) {
    playback_.pause();
    playback_.seek(*revision.moment);
  }
  follow(before);
}

// The clock too goes on from where it was before the gesture, or typing a stop of 200 would take it
// back to 2.
void Session::show_preview(Revision revision) {
  const Document::Shared before = document_.current();
  const Playback undisturbed = playback_ = displaced_.value_or(playback_);
  document_.show(std::move(revision.scenario));
  remarks_ = std::move(revision.remarks);
  playback_.follow_edit(*document_.committed(), scenario());
  displaced_ = playback_.clock() != undisturbed.clock() ? std::optional(undisturbed) : std::nullopt;
  follow(before);
}

void Session::edit(const Change& change) {
  attempt([&] { show(revised({document_.current(), remarks_}, change, gallery_)); });
}

void Session::preview(const Change& change) {
  attempt([&] {
    try {
      show_preview(revised({document_.committed()}, change, gallery_));
    } catch (const Refusal&) {
      show_preview({document_.committed()});
      throw;
    }
  });
}

void Session::replace(Json json) {
  take_moment(json);
  show(revised({document_.current()}, [&](Edit& edit) { edit.json = json; }, {}));
}

void Session::attempt(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Refusal& refusal) {
    alert(refusal_in_words(scenario(), refusal));
  }
}

void Session::commit() {
  if (deferred_) show_preview(*std::exchange(deferred_, std::nullopt));
  displaced_.reset();
  keyed_ = false;
  const bool stepped = document_.commit();
  drafts_.commit(stepped);
  const Remarks remarks = std::exchange(remarks_, {});
  if (stepped && !remarks.empty()) host_.send(Notice{boost::join(remarks, " ")});
}

void Session::cancel(const std::string& field) {
  deferred_.reset();
  drafts_.cancel(field);
  show_preview({document_.committed()});
}

void Session::travel(void (Document::*way)()) {
  const Document::Shared before = document_.current();
  (document_.*way)();
  if (before == document_.current()) return;
  drafts_.clear();
  playback_.follow_edit(*before, scenario());
  follow(before);
}

// Wrong text is something that the user did, so it is undone in its turn.
void Session::undo() {
  commit();
  if (!drafts_.take_back()) travel(&Document::undo);
}

void Session::redo() {
  commit();
  travel(&Document::redo);
}

bool Session::settle(Hold hold) {
  const bool typed = drafts_.typed();
  // An edit may have mended what was wrong with a draft, which then joins it in one step of undo.
  const bool retried = !typed && hold == Hold::none && drafts_.outdated();
  if (retried && !drafts_.in_step()) return true;
  if (retried) {
    Revision revision = drafts_.resolve(document_.current());
    revision.remarks.insert_range(revision.remarks.begin(), remarks_);
    show(std::move(revision));
  } else if (typed) {
    // A GAN would lose its training to every key, so it waits for the whole text.
    Revision revision = drafts_.resolve(document_.committed());
    if (scenario().game().can.sampled) deferred_ = std::move(revision);
    else show_preview(std::move(revision));
  }
  if (typed || retried) drafts_.mark_tried();
  keyed_ = keyed_ || typed;
  // A slider that keeps the focus must not keep the clock waiting.
  if (hold == Hold::none || (hold == Hold::focus && !keyed_ && is_mid_change())) commit();
  if (hold != Hold::press) announce();
  return typed || retried;
}

// A run that has come to its end was not paused there by choice.
void Session::announce() {
  const bool paused = !playback_.playing() && !at_end();
  const ScenarioChanged place{arrivals_, paused ? std::optional(clock()) : std::nullopt};
  const bool edited = std::exchange(announced_, document_.current()) != document_.current();
  if (std::exchange(place_, place) != place || edited) host_.send(place);
}

void Session::visit(Lab lab, const std::string& entry) {
  if (lab == lab_of(scenario().game())) return;
  if (!labs_.contains(lab)) return host_.send(EntryWanted{entry});
  const Visit last = labs_[lab];
  open(last.scenario->json());
  if (last.playback.clock() > 0) playback_ = last.playback;
}

bool Session::is_mid_change() const {
  return edits_from_now() && (deferred_ || !scenario().same_numbers(*document_.committed()));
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
  open_step(at_lesson_step(json, scenario().steps().empty() ? 0 : scenario().view().step + 1));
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
  now.pen = pen_;
  return now;
}

bool Session::reported() {
  return std::ranges::all_of(scene(Theme::of(false)).runs, [](const Status* run) {
    return run->current() || !run->error.empty();
  });
}

void Session::receive(const Reply& reply) {
  if (const std::string error = jobs_.receive(reply); !error.empty()) {
    job_failed_ = true;
    alert(error);
  }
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
  return jobs_.settled() ? 0 : std::clamp(jobs_.since_last_order() / 4, kQuickReply, 0.25);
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

void Session::when_ready(std::string excuse, Attempt attempt) {
  jobs_.hold(false);
  waiting_.push_back({document_.current(), std::move(excuse), std::move(attempt)});
}

void Session::try_waiting(const Theme& theme) {
  if (waiting_.empty()) return;
  const Scene scene = this->scene(theme);
  std::erase_if(waiting_, [&](Waiting& one) {
    if (!one.scenario->same_numbers(scene.scenario)) {
      alert("Nothing was saved, because the scenario changed first.");
      return true;
    }
    bool over = true;
    attempt([&] {
      over = one.attempt(scene);
      if (over && one.excused) alert("");
    });
    if (!over && !std::exchange(one.excused, true)) alert(one.excuse);
    return over;
  });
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
