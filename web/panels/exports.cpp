#include "web/panels/exports.h"

#include <fmt/format.h>

#include "engine/base/csv.h"
#include "engine/families/gan/gan_spec.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet_export.h"
#include "engine/formula/cells.h"
#include "engine/simulation/result.h"
#include "web/figures/printing.h"
#include "web/figures/shared/names.h"

namespace saddle {
namespace {

void download(const Session& session, const std::string& ending, const std::string& text) {
  session.host().send(Download{session.scenario().title(), ending, text});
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
  Options options{
      {"figure", "Figure or video…",
       "Any figure as PDF, SVG, PNG or MP4, at your size, with a preview."},
      {"svg", "Main figure as SVG", "Vector. Drop it on the page to reopen the scenario."},
      {"png", "Main figure as PNG", "3200 pixels wide."},
      {"pdf", "Main figure as PDF", "Vector, with its font embedded."},
      {"csv", "Main figure's numbers as CSV", "What it draws, as one long table."},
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
  if (std::ranges::contains(Words{"figure", "svg", "png", "pdf", "csv"}, id))
    return export_figure(session, *shown_figures(scene.scenario)[0], id);
  if (id == "scenario")
    return download(session, ".json",
                    session.shared().dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  if (id == "nfg") {
    Remarks remarks;
    download(session, ".nfg", write_nfg(scene.scenario, remarks));
    return remarks.empty() ? void() : session.alert(remarks[0]);
  }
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
                       download(session, fmt::format("-{}.csv", id), csv_of(answers));
                     });
  });
}

void export_figure(Session& session, const FigureInfo& info, const std::string& format) {
  session.playback().pause();
  if (format == "figure") return session.host().send(DialogWanted{"export", std::string(info.id)});
  PrintOptions options{std::string(info.id)};
  if (format == "png") options.size.extent *= 4;
  else Json(format).get_to(options.format);
  session.when_ready("The figure will be saved when it is finished.", [&session, options,
                                                                       format](const Scene& scene) {
    const Printout printout = print(scene, options);
    if (printout.finished)
      download(session, fmt::format("-{}.{}", options.figure, format), printout.text);
    return printout.finished;
  });
}

Json export_choices(const Scene& scene) {
  Json figures = Json::object();
  for (const FigureInfo* info : figures_for(scene.scenario)) {
    if (scene.scenario.can_edit(Part::figures) ||
        std::ranges::contains(shown_figures(scene.scenario), info))
      figures[info->id] = info->title;
  }
  Json runs = Json::array();
  for (Index run = 0; scene.scenario.can_edit(Part::runs) && run < scene.count(); ++run)
    runs.push_back(run_name(scene.scenario, run));
  Json sizes = Json::object();
  for (const auto& [name, label, size] : kPaperPresets)
    sizes[name] = {{"label", label}, {"size", size}};
  return {{"figures", figures},
          {"sizes", sizes},
          {"runs", runs},
          {"end", scene.horizon},
          {"inSteps", scene.scenario.counts_steps()}};
}

}  // namespace saddle
