#include "web/panels/exports.h"

#include <format>

#include "engine/base/csv.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet_export.h"
#include "engine/formula/cells.h"
#include "engine/scenario/timeline.h"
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

void download(const Session& session, const std::string& ending, const std::string& text) {
  session.host().send(Download{session.scenario().title(), ending, text});
}

std::string answered_series(const std::vector<Answer>& answers) {
  std::vector<RunSeries> runs;
  for (const Answer& answer : answers) runs.push_back(answer.series);
  return series_csv(runs);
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
      const Eigen::Vector2d point = data.origin + data.unit * sample.cast<double>();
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
                  {"series", "Series as CSV", "Every run's measures, up to now."},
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
    return export_figure(session, scene, *shown_figures(scene.scenario)[0], id);
  if (id == "scenario")
    return download(session, ".json",
                    session.shared().dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  if (id == "nfg") return download(session, ".nfg", write_nfg(scene.scenario));
  if (id == "table") return download(session, ".csv", write_table(scene.scenario));
  if (id == "result")
    return session.find_result(
        [&session](const Json& result) { download(session, "-result.json", to_text(result)); });
  if (id == "samples") return download(session, "-samples.csv", samples_csv(scene));
  session.playback().pause();
  session.ask_runs(id == "series" ? Question::series : Question::weights,
                   [&session, id](const Scene& /*scene*/, const std::vector<Answer>& answers) {
                     if (id == "series") download(session, "-series.csv", answered_series(answers));
                     else download(session, "-weights.json", to_text(json_of(answers)));
                   });
}

void export_figure(Session& session, const Scene& scene, const FigureInfo& info,
                   const std::string& format) {
  ExportJobs jobs(scene.jobs, scene.scenario);
  Scene printed(scene.scenario, jobs, Theme::of(false), scene.clock,
                horizon_for(scene.scenario, scene.clock));
  printed.concealed = scene.concealed;
  download(session, std::format("-{}.{}", info.id, format), export_svg(printed, info));
}

}  // namespace saddle
