#include "web/panels/exports.h"

#include <fmt/format.h>

#include "engine/base/csv.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet_export.h"
#include "engine/formula/cells.h"
#include "engine/scenario/timeline.h"
#include "engine/simulation/result.h"
#include "engine/studies/particles.h"
#include "web/figures/headless.h"
#include "web/figures/printing.h"

namespace saddle {
namespace {

/// The workers' results, but for the particles. Those are placed afresh, as the command places
/// them, so that both write the same file.
class ExportJobs final : public JobSource {
 public:
  ExportJobs(JobSource& workers, const Scenario& scenario) : workers_(workers), here_(scenario) {}

  Mailbox& fetch(Errand errand) override {
    return (errand.study == kStudyName<Particles> ? here_ : workers_).fetch(std::move(errand));
  }
  int workers() const override { return workers_.workers(); }

 private:
  JobSource& workers_;
  ImmediateJobs here_;
};

/// Notes whether any job that is asked for has yet to report, or has work left.
class WatchedJobs final : public JobSource {
 public:
  explicit WatchedJobs(JobSource& jobs) : jobs_(jobs) {}

  Mailbox& fetch(Errand errand) override {
    const double goal = errand.wanted.goal;
    Mailbox& mailbox = jobs_.fetch(std::move(errand));
    unfinished |= !mailbox.status().has_reached(goal);
    return mailbox;
  }
  int workers() const override { return jobs_.workers(); }

  bool unfinished = false;

 private:
  JobSource& jobs_;
};

/// The scene as it is printed: on white, and with no more timeline than it has used.
Scene printed(const Scene& scene, JobSource& jobs) {
  Scene copy(scene.scenario, jobs, Theme::of(false), scene.clock,
             horizon_for(scene.scenario, scene.clock));
  copy.concealed = scene.concealed;
  return copy;
}

void download(const Session& session, const std::string& ending, const std::string& text) {
  session.host().send(Download{session.scenario().title(), ending, text});
}

std::string answered_series(const std::vector<Answer>& answers) {
  std::vector<RunSeries> runs;
  for (const Answer& answer : answers) runs.push_back(answer.series);
  return series_csv(runs);
}

double numbers_in_every_step(const Scene& scene) {
  double numbers = 0;
  for (const Reported<Run>* run : scene.runs)
    numbers += static_cast<double>((run->frame.steps + 1) * run->frame.series.width());
  return numbers;
}

/// No more than a GAN takes as its points, so that the file can be opened as those.
std::string samples_csv(const Scene& scene) {
  const Mixture& data = scene.game().as<GanSpec>().data;
  std::vector<RunSeries> runs;
  for (Index run = 0; run < scene.count(); ++run) {
    RunSeries& series = runs.emplace_back(std::string(scene.scenario.runs()[run].rule->id),
                                          Columns{"step", "x", "y"});
    const Frame& frame = scene.frame(run);
    const auto& samples = frame.portrayal.networks.samples;
    for (const auto& sample :
         samples.leftCols(std::min(samples.cols(), kMaxPoints / scene.count())).colwise()) {
      const Eigen::Vector2d point = data.scale.restored(sample.cast<double>());
      if (!(point.array().abs() <= kMaxMagnitude).all()) continue;
      series.rows.append_range(std::array{static_cast<double>(frame.steps), point.x(), point.y()});
    }
  }
  return series_csv(runs);
}

}  // namespace

Options export_options(const Scene& scene) {
  const Scenario& scenario = scene.scenario;
  Options options{{"svg", "Main figure as SVG",
                   "Vector, with real text. Drop it on the page to reopen the scenario."},
                  {"png", "Main figure as PNG", "3200 pixels wide."},
                  {"series", "Series as CSV",
                   "Every run's measures up to now, sampled more thinly as it goes on."},
                  {"steps", "Every step as CSV", "The same with a row for each step."},
                  {"scenario", "Scenario as JSON",
                   "The whole experiment, to open later or to give to the saddle command."}};
  if (!scene.concealed)
    options.push_back({"result", "Result as JSON",
                       "Plays to the stop, and saves the analysis and each run's final measures."});
  if (scenario.game().can.shares) options.push_back({"nfg", "Game as .nfg", "For Gambit."});
  if (scenario.game().can.shares && scenario.game().count() <= 2)
    options.push_back({"table", "Game as CSV", "For a spreadsheet."});
  if (scenario.game().can.sampled) {
    options.append_range(
        Options{{"samples", "Samples as CSV", "2500 from each generator, or 10,000 in all."},
                {"weights", "Weights as JSON", "Both networks of each run, layer by layer."}});
  }
  return options;
}

void perform_export(Session& session, const Scene& scene, const std::string& id) {
  if (id == "svg" || id == "png")
    return export_figure(session, *shown_figures(scene.scenario)[0], id);
  if (id == "scenario")
    return download(session, ".json",
                    session.shared().dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  if (id == "nfg") return download(session, ".nfg", write_nfg(scene.scenario));
  if (id == "table") return download(session, ".csv", write_table(scene.scenario));
  if (id == "result")
    return session.find_result(
        [&session](const Json& result) { download(session, "-result.json", to_text(result)); });
  session.playback().pause();
  if (id == "samples") {
    return session.when_ready("The samples will be saved when the runs reach the clock.",
                              [&session](const Scene& now) {
                                if (now.arrived())
                                  download(session, "-samples.csv", samples_csv(now));
                                return now.arrived();
                              });
  }
  if (id == "weights") {
    return session.ask_runs(Question::weights,
                            [&session](const Scene& /*scene*/, const std::vector<Answer>& answers) {
                              download(session, "-weights.json", to_text(json_of(answers)));
                            });
  }
  session.attempt([&] {
    if (id == "steps") check_csv_size(numbers_in_every_step(scene));
    session.ask_runs(id == "steps" ? Question::every_step : Question::series,
                     [&session, id](const Scene& /*scene*/, const std::vector<Answer>& answers) {
                       download(session, fmt::format("-{}.csv", id), answered_series(answers));
                     });
  });
}

void export_figure(Session& session, const FigureInfo& info, const std::string& format) {
  session.playback().pause();
  session.when_ready("The figure will be saved when it is finished.",
                     [&session, &info, format](const Scene& scene) {
                       if (!info.applies(scene.scenario)) return true;
                       WatchedJobs watched(scene.jobs);
                       info.build(printed(scene, watched), kPrintedSize);
                       if (watched.unfinished) return false;
                       ExportJobs jobs(scene.jobs, scene.scenario);
                       download(session, fmt::format("-{}.{}", info.id, format),
                                export_svg(printed(scene, jobs), info));
                       return true;
                     });
}

}  // namespace saddle
