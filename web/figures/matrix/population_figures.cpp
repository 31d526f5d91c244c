#include "web/figures/matrix/population_figures.h"

#include <fmt/format.h>

#include "engine/families/strategic/classical_spec.h"
#include "engine/scenario/sweep_axis.h"
#include "engine/studies/finite_population.h"
#include "web/plot/chart.h"

namespace saddle {
namespace {

/// With fewer, those that did not end would matter.
constexpr double kLeastTrials = 100;

/// Wilson's 95% interval.
Interval likely_chances(const Fixation::Pair& pair) {
  constexpr double z2 = 1.96 * 1.96;
  const double wins = pair.takeovers;
  const double half = std::sqrt(z2 * (wins * (1 - wins / pair.trials) + z2 / 4));
  return {(wins + z2 / 2 - half) / (pair.trials + z2), (wins + z2 / 2 + half) / (pair.trials + z2)};
}

std::string trials_text(const Fixation::Pair& pair, bool done) {
  if (pair.trials < kLeastTrials) return done ? "too slow to simulate" : "";
  return fmt::format("{} of {}", count_text(pair.takeovers), count_text(pair.trials));
}

/// A row for each pair: its name, a bar for the exact chance with the trials' interval on it, and
/// numbers.
struct FixationRows {
  const Scene& scene;
  Colour colour;
  Box bars;
  double most;  // the chance at their right end
  double neutral;
  float height;

  float across(double chance) const {
    return bars.low.x() + bars.width() * static_cast<float>(chance / most);
  }

  void draw(Figure& figure, const Fixation::Pair& pair, float y) const {
    const float half = std::min(0.32F * height, 9.0F);
    figure.add(Polygon{Box{{across(0), y - half}, {across(pair.exact) + 1, y + half}}.corners(),
                       colour.faded(0.45)});
    figure.add(Stroke{{{across(neutral), y - half - 2}, {across(neutral), y + half + 2}},
                      {scene.theme.alarm, 1.5F}});
    if (pair.trials < kLeastTrials) return;
    const Interval likely = likely_chances(pair);
    figure.add(
        Stroke{{{across(likely.low), y}, {across(likely.high), y}}, {scene.theme.ink, 1.5F}});
    figure.add(Dots{{{across(pair.takeovers / pair.trials), y}}, scene.theme.ink, 3});
  }
};

}  // namespace

std::optional<Index> moran_run(const Scenario& scenario) {
  if (scenario.game().size() < 2) return std::nullopt;
  return first_run(scenario, [&](Index run) { return scenario.runs()[run].moran.has_value(); });
}

Figure fixation_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const Index run = *moran_run(scene.scenario);
  MoranSpec population = *scene.scenario.runs()[run].moran;
  population.mutation = 0;
  const auto& found = scene.jobs.request<Fixation>({population, scene.view().trials}, Needs::game);
  const auto& names = scene.game().as<ClassicalSpec>().strategies[0];
  const double neutral = 1 / static_cast<double>(population.size);
  Figure figure{size};
  figure.progress = found.progress.value_or(0);
  Box area = figure.bounds();
  Legend legend{{"exact", theme.series(run).faded(0.45), Symbol::square},
                {"simulated, with 95% interval", theme.ink, Symbol::dot},
                {fmt::format("neutral, 1/{}", count_text(population.size)), theme.alarm}};
  if (std::ssize(names) > Fixation::kMostStrategies)
    legend.push_back({"of the first four strategies", Colour()});
  draw_legend(figure, theme, legend, area);
  if (found.pairs.empty()) return figure;

  double most = neutral;
  for (const Fixation::Pair& pair : found.pairs)
    most = std::max({most, pair.exact, pair.trials < kLeastTrials ? 0 : likely_chances(pair).high});
  const bool wide = size.x() > 480;
  const float height = std::min(area.height() / static_cast<float>(found.pairs.size()), 64.0F);
  // In a narrow figure that is tall enough, the names go above the bars.
  const bool above = !wide && height > 36;
  const float room = above ? 0 : std::min(0.36F * size.x(), 200.0F);
  const FixationRows rows{scene, theme.series(run), area.inset(room + 8, 0, wide ? 200 : 76, 0),
                          most,  neutral,           height};
  const float top = area.centre().y() - height * static_cast<float>(found.pairs.size()) / 2;
  float y = top + height / 2;
  for (const Fixation::Pair& pair : found.pairs) {
    rows.draw(figure, pair, y);
    if (theme.tabulated)
      figure.numbers.add("fixation", {{"mutant", names[pair.mutant]},
                                      {"resident", names[pair.resident]},
                                      {"exact", pair.exact},
                                      {"takeovers", pair.takeovers},
                                      {"trials", pair.trials}});
    const auto name = [&](Index k) {
      return fitted(names[k], (above ? size.x() : room) / 2 - 12, TextStyle::small);
    };
    figure.add(Label{fmt::format("{} in {}", name(pair.mutant), name(pair.resident)),
                     above ? Point(rows.bars.low.x(), y - 18) : Point(rows.bars.low.x() - 8, y),
                     above ? kLeftAligned : kRightAligned, theme.ink});
    figure.add(
        Label{number_text(pair.exact), {rows.bars.high.x() + 12, y}, kLeftAligned, theme.ink});
    if (wide)
      figure.add(Label{
          trials_text(pair, found.done), {rows.bars.high.x() + 84, y}, kLeftAligned, theme.muted});
    y += height;
  }
  figure.probe = [&found, &names, top, height](Point pointer) {
    const auto row = static_cast<Index>(std::floor((pointer.y() - top) / height));
    if (row < 0 || row >= std::ssize(found.pairs)) return Readout();
    const Fixation::Pair& pair = found.pairs[row];
    return Readout{{{fmt::format("One {} among {}", names[pair.mutant], names[pair.resident])},
                    {"exact: " + number_text(pair.exact, 5)},
                    {"trials: " + trials_text(pair, found.done)}}};
  };
  return figure;
}

Figure stationary_figure(const Scene& scene, Point size) {
  const Index run = *moran_run(scene.scenario);
  const MoranSpec& population = *scene.scenario.runs()[run].moran;
  if (population.mutation == 0)
    return message(
        scene.theme, size,
        "Without mutation one strategy takes over for good. Raise the mutation μ above 0.");
  const auto& found =
      scene.jobs.request<Stationary>({population, scene.view().trials}, Needs::numbers);
  const auto& names = scene.game().as<ClassicalSpec>().strategies[0];
  Chart chart{{.label = fmt::format("individuals, of {}", count_text(population.size)) +
                        (found.band > 1 ? ", in bands of " + count_text(found.band) : ""),
               .range = {0, static_cast<double>(population.size)},
               .whole = true},
              {"share of the time", {0, kAbsent}}};
  const auto add = [&](const Matrix& shares, Index strategy, Symbol symbol, const char* kind) {
    Series& series = chart.add(fmt::format("{}, {}", names[strategy], kind),
                               scene.theme.series(scene.count() + strategy), symbol,
                               symbol == Symbol::dot && size.y() > 300 ? 2.6F : 1.7F);
    series.listed = false;
    for (Index k = 0; k < shares.rows(); ++k)
      series.points.emplace_back(std::min(k * found.band + (found.band - 1) / 2, population.size),
                                 shares(k, strategy));
  };
  // With two strategies, the second's curve is the first's mirror image.
  for (Index strategy = 0;
       strategy < (names.size() == 2 ? 1 : std::min<Index>(std::ssize(names), 6)); ++strategy) {
    add(found.exact, strategy, Symbol::line, "exact");
    add(found.simulated, strategy, Symbol::dot, "simulated");
    chart.legend.push_back(
        {names[strategy], scene.theme.series(scene.count() + strategy), Symbol::square});
  }
  if (found.exact.size() > 0) chart.legend.push_back({"exact", scene.theme.muted});
  chart.legend.push_back(
      {fmt::format("one path of {} generations", count_text(three_digits(found.generations))),
       scene.theme.muted, Symbol::dot});
  Figure figure = chart.figure(scene.theme, size);
  figure.progress = found.progress.value_or(0);
  return figure;
}

}  // namespace saddle
