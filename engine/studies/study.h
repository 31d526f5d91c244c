#pragma once

#include <typeinfo>

#include "engine/base/deadline.h"
#include "engine/base/wire.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// What a run hands over only when asked.
enum class Question : std::uint8_t { none, result, series, every_step, weights };

/// A study under way. It works in slices, so that it can report progress and be dropped. The
/// scenario outlives it.
class AnyJob {
 public:
  virtual ~AnyJob() = default;

  /// Returns true when there is nothing more to do. For a study that follows the page's clock, the
  /// goal is the clock.
  virtual bool work(double goal, const Deadline& deadline) = 0;
  virtual Bytes encoded_report() = 0;
  /// The share of its work that is done, if it has an end.
  virtual std::optional<double> progress() const { return std::nullopt; }
  virtual void ask(Question /*question*/) {}
};

template <class S>
class Job : public AnyJob {
 public:
  using Request = S::Request;
  using Report = S::Report;

  /// What has been found so far.
  virtual Report report() = 0;
  Bytes encoded_report() final { return encode(report()); }
};

/// A job that is one coroutine, which fills in `report_` and takes no notice of the goal.
template <class S>
class TaskJob : public Job<S> {
 public:
  bool work(double /*goal*/, const Deadline& deadline) final {
    if (!task_) task_ = run();
    while (task_->resume() && !std::exchange(has_news_, false) && !deadline.passed()) {
    }
    return task_->done();
  }
  std::optional<double> progress() const final { return task_->progress(); }
  S::Report report() override { return report_; }

 protected:
  virtual Task run() = 0;

  S::Report report_{};
  bool has_news_ = false;  ///< Setting it ends the slice at the next pause, so that it can report.

 private:
  std::optional<Task> task_;
};

/// One of several requests that share a study's work: it takes every `count`-th piece.
struct Share {
  Index index = 0;
  Index count = 1;
};

/// How a study is scheduled.
struct StudyTraits {
  /// One slice may take long, so it goes to a worker that is kept for such studies.
  bool long_slices = false;
  /// It is one of the scenario's runs. Those answer a `Question`, and count as light work when jobs
  /// are dealt to workers.
  bool is_run = false;
  /// It only follows the pointer, so starting it does not resume work that was cancelled.
  bool fleeting = false;
};

/// A study derives from this, and has a plain struct `Request`, a plain struct `Report`, and
///
///     static std::unique_ptr<AnyJob> start(const Scenario&, const Request&);
struct Study {
  static constexpr StudyTraits kTraits{};
};

using JobStarter = std::unique_ptr<AnyJob> (*)(const Scenario&, const Bytes& request);
/// Records how to start the study of this name, and returns the name.
std::string_view enrol_study(std::string_view name, JobStarter start);
std::unique_ptr<AnyJob> start_job(std::string_view study, const Scenario& scenario,
                                  const Bytes& request);

/// A study's name in an order to a worker. Workers run the same program as the page, so any use of
/// this enrols the study in all of them at start-up, and no list of studies is kept.
template <class S>
inline const std::string_view kStudyName =
    enrol_study(typeid(S).name(), [](const Scenario& scenario, const Bytes& request) {
      return S::start(scenario, decode<typename S::Request>(request));
    });

}  // namespace saddle
