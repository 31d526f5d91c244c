#include "web/ui/exports.h"

#include <format>

#include "engine/scenario/files.h"
#include "engine/simulation/csv.h"
#include "engine/simulation/timeline.h"
#include "web/figures/headless.h"
#include "web/figures/svg.h"

namespace saddle {
namespace {

/// The workers' results, but for the particles. Those are placed afresh, as the command places
/// them, so that both write the same file.
class ExportJobs final : public JobSource {
 public:
  ExportJobs(JobSource& workers, const Scenario& scenario) : workers_(workers), here_(scenario) {}

  const Packet& request(const Json& spec, Needs needs, double goal) override {
    return (spec["job"] == "particles" ? here_ : workers_).request(spec, needs, goal);
  }
  int workers() const override { return workers_.workers(); }

 private:
  JobSource& workers_;
  ImmediateJobs here_;
};

void download(const Session& session, const std::string& ending, const std::string& text) {
  session.emit("download", {{"title", session.scenario().json().value("title", "")},
                            {"ending", ending},
                            {"text", text}});
}

std::string answered_series(const Scene& scene, const Json& answers) {
  std::vector<RunSeries> runs;
  for (const Json& answer : answers) {
    RunSeries& run =
        runs.emplace_back(scene.scenario.runs()[runs.size()]["rule"], answer["columns"]);
    for (const Json& value : answer["rows"])
      run.rows.push_back(value.is_number() ? value.get<double>() : kAbsent);
  }
  return series_csv(runs);
}

std::string samples_csv(const Scene& scene) {
  const Mixture& data = scene.game().gan().data;
  std::vector<RunSeries> runs;
  for (const Packet* frame : scene.runs) {
    RunSeries& run =
        runs.emplace_back(scene.scenario.runs()[runs.size()]["rule"], Columns{"step", "x", "y"});
    const Table samples = frame->table("samples");
    for (Index i = 0; i < samples.rows(); ++i) {
      run.rows.append_range(std::array{frame->head["steps"].get<double>(),
                                       data.origin.x() + data.unit * samples(i, 0),
                                       data.origin.y() + data.unit * samples(i, 1)});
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
  if (is_classical(scenario.kind())) options.push_back({"nfg", "Game as .nfg", "For Gambit."});
  if (is_classical(scenario.kind()) && scenario.game().count() <= 2)
    options.push_back({"table", "Game as CSV", "For a spreadsheet."});
  if (scenario.kind() == Kind::gan) {
    options.append_range(
        Options{{"samples", "Samples as CSV", "2500 from each generator."},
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
  session.ask_runs(id, [&session, id](const Scene& answered, const Json& answers) {
    if (id == "series") download(session, "-series.csv", answered_series(answered, answers));
    else download(session, "-weights.json", to_text(answers));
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
