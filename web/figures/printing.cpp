#include "web/figures/printing.h"

#include <fmt/format.h>

#include "engine/scenario/timeline.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/particles.h"
#include "web/figures/headless.h"
#include "web/plot/drawing.h"
#include "web/plot/pdf.h"
#include "web/plot/svg.h"

namespace saddle {
namespace {

constexpr std::string_view kAllFigures = "all";

/// Notes whether any job that is asked for has work left. In a still picture the particles are
/// placed afresh, so that the page and the command write the same file.
class PrintJobs final : public JobSource {
 public:
  PrintJobs(const Scene& scene, bool still)
      : jobs_(scene.jobs), here_(scene.scenario), still_(still) {}

  Mailbox& fetch(Errand errand) override {
    const double goal = errand.wanted.goal;
    Mailbox& mailbox =
        (still_ && errand.study == kStudyName<Particles> ? here_ : jobs_).fetch(std::move(errand));
    finished = finished && mailbox.status().has_reached(goal);
    return mailbox;
  }
  int workers() const override { return jobs_.workers(); }

  bool finished = true;

 private:
  JobSource& jobs_;
  ImmediateJobs here_;
  bool still_;
};

/// The file must reopen as it looks: at this moment, and with an analysis that was revealed.
Json scenario_as_printed(const Scene& scene, const PrintOptions& options) {
  Json scenario = scene.scenario.json();
  set_view(scenario, &ViewSpec::at, scene.clock);
  std::vector<Part> hidden = scene.view().hidden;
  if (!scene.concealed && std::erase(hidden, Part::analysis) > 0)
    set_view(scenario, &ViewSpec::hidden, hidden);
  if (!options.particles || options.format == FileFormat::csv)
    set_view(scenario, &ViewSpec::particles, 0);
  if (options.turn != 0)
    set_view(scenario, &ViewSpec::turn, std::remainder(scene.view().turn + options.turn, 360));
  return scenario;
}

std::vector<const FigureInfo*> figures_to_print(const Scenario& scenario,
                                                const PrintOptions& options) {
  const std::string& id = options.figure;
  if (!id.empty() && id != kAllFigures) return {&named_figure(scenario, Node(Json(id), "figure"))};
  check_figure_ids(scenario);
  std::vector<const FigureInfo*> shown = shown_figures(scenario);
  if (id.empty()) shown.resize(1);
  if (shown.size() > 1 && options.size.in_points().x() < 340)
    throw Refusal("size", "several figures need a width of 120mm, or 454px, for their labels");
  return shown;
}

/// The title gives way to the clock. Takes their strip off the area.
std::vector<Mark> headings(const Scene& scene, const PrintOptions& options,
                           const std::string& title, Box& area) {
  if (options.thumbnail || (!options.title && !options.clock)) return {};
  Box strip = area.cut_top(24).inset(4, 0, 4, 4);
  std::vector<Mark> marks;
  if (options.clock) {
    const std::string moment = scene.scenario.counts_steps()
                                   ? "step " + count_text(scene.clock)
                                   : "t = " + number_text(scene.clock, options.film_end ? 3 : 5);
    marks.emplace_back(Label{moment,
                             {strip.high.x(), strip.centre().y()},
                             kRightAligned,
                             scene.theme.muted,
                             TextStyle::body});
    strip.cut_right(std::max(text_width(moment, TextStyle::body), options.film_end ? 80.0F : 0) +
                    12);
  }
  if (options.title)
    marks.emplace_back(Label{fitted(title, strip.width(), TextStyle::strong),
                             {strip.low.x(), strip.centre().y()},
                             kLeftAligned,
                             scene.theme.ink,
                             TextStyle::strong});
  return marks;
}

/// The main figure, and the others in a column beside it.
std::vector<Box> panel_boxes(Box area, std::size_t count) {
  if (count == 1) return {area};
  Box column = area.cut_right(0.38F * area.width()).inset(8, 0, 0, 0);
  const float height = column.height() / static_cast<float>(count - 1);
  std::vector<Box> boxes{area};
  while (boxes.size() < count) boxes.push_back(column.cut_top(height));
  return boxes;
}

/// A figure that has nothing to draw says why.
std::string numbers_of(const Figure& figure) {
  if (!figure.numbers.empty()) return figure.numbers.csv();
  std::string words = "it has no numbers here.";
  for (const Mark& mark : figure.marks) {
    if (const auto* label = std::get_if<Label>(&mark)) words += " " + label->text;
  }
  throw Refusal("figure", words);
}

/// Lays the figures out on the paper, and returns the first without its marks.
Figure compose(const Scene& scene, const PrintOptions& options, Paper& paper) {
  const std::vector<const FigureInfo*> figures = figures_to_print(scene.scenario, options);
  const std::string& name = scene.scenario.title();
  const bool closed = name.ends_with('?') || name.ends_with('!') || name.ends_with('.');
  paper.title = name.empty() ? std::string(figures[0]->title)
                : figures.size() > 1
                    ? name
                    : fmt::format("{}{} {}", name, closed ? "" : ":", figures[0]->title);
  const Point size = paper.size.layout();
  Box area = Box{Point::Zero(), size}.inset(options.thumbnail ? 0.0F
                                            : size.x() > 600  ? 12.0F
                                                              : 4.0F);
  paper.panels = {{Point::Zero(), headings(scene, options, paper.title, area)}};
  std::vector<Figure> drawn;
  for (const Box& box : panel_boxes(area, figures.size())) {
    Figure& figure = drawn.emplace_back(figures[drawn.size()]->build(scene, box.size()));
    if (options.thumbnail)
      std::erase_if(figure.marks,
                    [](const Mark& mark) { return std::holds_alternative<Label>(mark); });
    if (options.format != FileFormat::csv)
      paper.panels.push_back({box.low, std::move(figure.marks)});
    drawn[0].progress = std::min(drawn[0].progress, figure.progress);
    drawn[0].turns |= figure.turns;
    drawn[0].longest_trail = std::max(drawn[0].longest_trail, figure.longest_trail);
  }
  paper.simplify();
  return std::move(drawn[0]);
}

/// Cuts the longest trails until the file is light. The theme is the scene's.
void shorten_trails(const Scene& scene, Theme& theme, const PrintOptions& options, double longest,
                    Paper& paper) {
  // As an SVG without its scenario, since a PDF is smaller. Trails get some room in any case.
  constexpr double most_bytes = 92'000;
  constexpr double least_room = 15'000;
  const auto bytes_with = [&](double length, Paper& sheet) {
    theme.trail_length = length;
    compose(scene, options, sheet);
    return static_cast<double>(svg_of(sheet).size());
  };
  auto bytes = static_cast<double>(svg_of(paper).size());
  if (bytes <= most_bytes) return;
  Paper blank{paper.size, paper.ground};
  const double bare = bytes_with(0, blank);
  const double room = std::max(most_bytes - bare, least_room);
  for (int tries = 0; tries < 12 && bytes - bare > room; ++tries)
    bytes = bytes_with(longest *= 0.95 * room / (bytes - bare), paper);
}

}  // namespace

PrintOptions read_print_options(const Json& json) {
  const Node node(json, "");
  PrintOptions options;
  if (node.has("figure")) options.figure = node["figure"].text(kMaxLabel);
  if (node.has("format"))
    options.format = static_cast<FileFormat>(node["format"].one_of(names_of<FileFormat>()));
  for (const auto& [key, value] : {std::pair{"dark", &options.dark},
                                   {"title", &options.title},
                                   {"clock", &options.clock},
                                   {"particles", &options.particles},
                                   {"thumbnail", &options.thumbnail}}) {
    if (node.has(key)) *value = flag(key, "", "").read(node);
  }
  if (options.thumbnail) options.size = {{288, 192}, "px"};
  if (node.has("size") && options.format != FileFormat::csv)
    options.size = read_paper_size(node["size"]);
  if (node.has("filmEnd")) options.film_end = node["filmEnd"].number();
  if (node.has("turn")) options.turn = node["turn"].number();
  if (options.format == FileFormat::csv && options.figure == kAllFigures)
    node["figure"].refuse("numbers are given for one figure at a time");
  return options;
}

void check_figure(const Scenario& scenario, const PrintOptions& options) {
  figures_to_print(scenario, options);
}

Printout print(const Scene& scene, const PrintOptions& options, bool draft) {
  const Json json = scenario_as_printed(scene, options);
  const Scenario scenario(json, &scene.scenario);
  Theme theme = Theme::of(options.dark);
  theme.bare = options.thumbnail;
  theme.tabulated = options.format == FileFormat::csv;
  if (!options.film_end && !options.thumbnail)
    theme.trail_length = std::numeric_limits<double>::max();
  PrintJobs jobs(scene, !options.film_end);
  Scene printed(scenario, jobs, theme, scene.clock,
                horizon_for(scenario, std::max(scene.clock, options.film_end.value_or(0))));
  printed.concealed = scene.concealed;

  Paper paper{options.size, theme.card};
  const Figure main = compose(printed, options, paper);
  Printout printout{"", jobs.finished, main.progress, main.turns};
  if (!jobs.finished && !draft) return printout;
  if (main.longest_trail > 0 && options.format != FileFormat::csv && !paper.has_particles())
    shorten_trails(printed, theme, options, main.longest_trail, paper);
  if (!options.thumbnail && !options.film_end)
    paper.scenario = json.dump(-1, ' ', true, Json::error_handler_t::replace);
  printout.text = options.format == FileFormat::csv   ? numbers_of(main)
                  : options.format == FileFormat::pdf ? pdf_page_of(paper)
                                                      : svg_of(paper);
  return printout;
}

}  // namespace saddle
