#include "engine/studies/run.h"

#include "engine/studies/shelf.h"

namespace saddle {
namespace {

class RunJob final : public Job<Run> {
 public:
  RunJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario),
        request_(request),
        simulation_(watched_run(scenario, request.run, request.reference)) {}

  void ask(Question question) override {
    question_ = question;
    if (question != Question::every_step) unthinned_.reset();
    else if (!unthinned_) unthinned_.emplace(scenario_, request_.run, request_.reference, false, 1);
  }

  bool work(double goal, const Deadline& deadline) override {
    const Dynamics& dynamics = simulation_->dynamics();
    goal_ = question_ == Question::result ? dynamics.final_step() : dynamics.steps_at(goal);
    arrived_ = simulation_->move_to(goal_, deadline);
    return arrived_ = arrived_ && (!unthinned_ || unthinned_->move_to(goal_, deadline));
  }

  std::optional<double> progress() const override { return simulation_->share_of(goal_); }

  Report report() override {
    Report report{simulation_->frame_toward(goal_)};
    if (arrived_ && question_ != Question::none) report.answer = answer();
    return report;
  }

 private:
  Answer answer() {
    if (unthinned_) return {.question = question_, .series = unthinned_->series()};
    if (question_ == Question::series)
      return {.question = question_, .series = simulation_->series()};
    return {question_,
            question_ == Question::result ? simulation_->result() : simulation_->weights()};
  }

  const Scenario& scenario_;
  Request request_;
  std::shared_ptr<Simulation> simulation_;
  std::optional<Simulation> unthinned_;
  Question question_ = Question::none;
  Step goal_ = 0;
  bool arrived_ = false;
};

class WholeRunJob final : public TaskJob<WholeRun> {
 public:
  WholeRunJob(const Scenario& scenario, const Request& request)
      : question_(request.question),
        simulation_(scenario, request.run, request.reference, false, request.every) {}

 private:
  Task run() override {
    const Step last = simulation_.dynamics().final_step();
    while (!simulation_.move_to(last, Deadline(0.005))) co_yield simulation_.share_of(last);
    if (question_ == Question::series) report_.series = simulation_.series();
    else report_.json = simulation_.result(question_ == Question::weights);
  }

  Question question_;
  Simulation simulation_;
};

class OrbitJob final : public Job<Orbit> {
 public:
  OrbitJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario.with_start(request.start)),
        simulation_(scenario_, request.run, {}, true) {}

  bool work(double goal, const Deadline& deadline) override {
    return simulation_.move_to(simulation_.dynamics().steps_at(goal), deadline);
  }

  Report report() override { return {simulation_.trail()}; }

 private:
  Scenario scenario_;
  Simulation simulation_;
};

}  // namespace

std::unique_ptr<AnyJob> Run::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<RunJob>(scenario, request);
}

std::unique_ptr<AnyJob> Orbit::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<OrbitJob>(scenario, request);
}

std::unique_ptr<AnyJob> WholeRun::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<WholeRunJob>(scenario, request);
}

std::string csv_of(const std::vector<Answer>& answers) {
  std::vector<RunSeries> runs;
  for (const Answer& answer : answers) runs.push_back(answer.series);
  return series_csv(runs);
}

Json json_of(const std::vector<Answer>& answers) {
  Json list = Json::array();
  for (const Answer& answer : answers) list.push_back(answer.json);
  return list;
}

}  // namespace saddle
