#include "web/figures/gan/gan_pictures.h"

#include <fmt/format.h>

#include "engine/scenario/gan_edits.h"
#include "engine/scenario/timeline.h"
#include "engine/scenario/view_edits.h"
#include "web/figures/gan/sample_square.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/legend.h"
#include "web/plot/plot.h"

namespace saddle {
namespace {

const GanPictures& pictures_of(const Scene& scene, Index run) {
  return scene.frame(run).portrayal.networks;
}

using Layer = void(const Scene&, Index run, const SampleSquare&);

const Mixture& data_of(const Scene& scene) { return scene.game().as<GanSpec>().data; }

/// One of a run's series among the figure's numbers.
std::string series_of(const Scene& scene, Index run, const std::string& what) {
  return scene.theme.tabulated ? run_name(scene.scenario, run) + ": " + what : "";
}

void draw_ground(const Scene& scene, Index run, const SampleSquare& square) {
  const RunSpec& phase = scene.scenario.runs()[run].phase_of(scene.frame(run).steps);
  tabulate_scores(square.figure, scene, series_of(scene, run, "discriminator"),
                  pictures_of(scene, run).scores);
  square.draw_verdict(pictures_of(scene, run).scores, scene.game().as<GanSpec>().loss_of(phase));
  square.draw_real(data_of(scene));
}

void samples_layer(const Scene& scene, Index run, const SampleSquare& square) {
  tabulate_points(square.figure, scene, series_of(scene, run, "generated"),
                  pictures_of(scene, run).samples);
  draw_ground(scene, run, square);
  square.draw_dots(pictures_of(scene, run).samples, scene.theme.series(run).faded(0.55),
                   std::clamp(square.scale() / 45, 1.0F, 1.9F));
}

void pull_layer(const Scene& scene, Index run, const SampleSquare& square) {
  draw_ground(scene, run, square);
  const Eigen::Matrix2Xf& pull = pictures_of(scene, run).pull;
  tabulate_points(square.figure, scene, series_of(scene, run, "pull"),
                  pictures_of(scene, run).samples.leftCols(pull.cols()), pull);
  float typical = 1e-20F;
  for (Index i = 0; i < pull.cols(); ++i)
    typical += std::hypot(pull(0, i), pull(1, i)) / static_cast<float>(pull.cols());
  for (Index i = 0; i < pull.cols(); ++i) {
    const Point force = pull.col(i) / typical;
    square.draw_move(pictures_of(scene, run).samples.col(i), 0.45F * force / (1 + force.norm()),
                     scene.theme.series(run));
  }
}

void blank_layer(const Scene& scene, Index /*run*/, const SampleSquare& square) {
  const bool drawn = scene.game().as<GanSpec>().shape == DataShape::points;
  square.figure.add(Label{fitted(drawn ? "Draw the data here" : "Click to place centres",
                                 square.box.width(), TextStyle::body),
                          square.box.centre(), kCentred, scene.theme.muted, TextStyle::body});
}

void density_layer(const Scene& scene, Index run, const SampleSquare& square) {
  constexpr Index side = 96;
  constexpr Index reach = 4;
  const Eigen::Matrix2Xf& samples = pictures_of(scene, run).samples;
  tabulate_points(square.figure, scene, series_of(scene, run, "generated"), samples);
  Eigen::ArrayXXf counts = Eigen::ArrayXXf::Zero(side + 2 * reach, side + 2 * reach);
  for (Index i = 0; i < samples.cols(); ++i) {
    const Eigen::Array2f cell = (samples.col(i).array() / GanPictures::kReach + 1) * (side / 2.0F);
    if ((cell >= 0).all() && (cell < side).all())
      ++counts(reach + static_cast<Index>(cell.x()), reach + static_cast<Index>(cell.y()));
  }
  // A Gaussian blur, one direction at a time.
  const auto weight = [](Index offset) {
    return std::exp(-static_cast<float>((offset - reach) * (offset - reach)) / 4);
  };
  Eigen::ArrayXXf half = Eigen::ArrayXXf::Zero(side, counts.cols());
  Eigen::ArrayXXf density = Eigen::ArrayXXf::Zero(side, side);
  for (Index offset = 0; offset <= 2 * reach; ++offset)
    half += weight(offset) * counts.middleRows(offset, side);
  for (Index offset = 0; offset <= 2 * reach; ++offset)
    density += weight(offset) * half.middleCols(offset, side);
  density = (density / std::max(density.maxCoeff(), 1.0F)).sqrt();

  std::vector<Colour> pixels;
  for (const float value : density.reshaped())
    pixels.push_back(scene.theme.series(run).faded(1.3 * value));
  square.draw_real(data_of(scene));
  square.figure.add(picture_in(square.box, side, pixels));
}

void warp_layer(const Scene& scene, Index run, const SampleSquare& square) {
  square.draw_real(data_of(scene));
  tabulate_points(square.figure, scene, series_of(scene, run, "latent grid"),
                  pictures_of(scene, run).warp);
  square.draw_mesh(pictures_of(scene, run).warp, GanPictures::kWarpSide, 2,
                   scene.theme.series(run).faded(0.7));
}

std::string standing(const Scene& scene, Index run, bool brief) {
  const Frame& frame = scene.frame(run);
  if (!scene.runs[run]->reported) return "starting";
  const std::string step = "step " + count_text(static_cast<double>(frame.steps));
  if (frame.diverged) return "diverged at " + step;
  const double modes = frame.series.last(column::kModes);
  if (scene.game().blank) return "no data";
  const std::string score =
      std::isnan(modes) ? "JSD " + number_text(frame.series.last(column::kDivergence), 2)
                        : fmt::format("{} of {} modes", modes, data_of(scene).centres.cols());
  // On paper every run is at the clock.
  return brief || !scene.on_page ? score : score + " · " + step;
}

float widest_name(const Scene& scene) {
  float widest = 0;
  for (Index run = 0; run < scene.count(); ++run)
    widest = std::max(widest, text_width(run_name(scene.scenario, run), TextStyle::strong));
  return widest;
}

/// A run's name and standing, above its panel.
void draw_heading(Figure& figure, const Scene& scene, Index run, const Box& box, bool one_line) {
  const Point corner(box.low.x(), box.low.y() - (one_line ? 12.0F : 25.0F));
  const TextStyle type = widest_name(scene) > box.width() ? TextStyle::small : TextStyle::strong;
  figure.add(Label{fitted(run_name(scene.scenario, run), box.width(), type), corner, kLeftAligned,
                   scene.theme.series(run), type});
  figure.add(Label{standing(scene, run, box.width() < 150),
                   one_line ? Point(box.high.x(), corner.y()) : Point(corner + Point(0, 15)),
                   one_line ? kRightAligned : kLeftAligned, scene.theme.muted});
}

/// Lets the pointer place centres, or with the pen draw points, when that is what the data is made
/// of.
void allow_data_editing(Figure& figure, const Scene& scene, const std::vector<Plot>& plots) {
  const auto& game = scene.game().as<GanSpec>();
  if (!scene.scenario.can_edit(Part::game) || game.list_key().empty() ||
      (game.shape == DataShape::points && !scene.pen))
    return;
  const Eigen::Array2d grain = game.data.scale.unit.unaryExpr(
      [](double unit) { return std::pow(10, std::floor(std::log10(unit)) - 2); });
  const auto rounded = [grain](const Plot& plot, Point point) -> Eigen::Vector2d {
    const Point inside = point.cwiseMax(plot.box().low).cwiseMin(plot.box().high);
    return (plot.values(inside).array() / grain).round() / (1 / grain);
  };
  figure.click = [=, &game](Json& scenario, Point point) {
    for (const Plot& plot : plots) {
      if (plot.box().contains(point)) add_data_point(scenario, game, rounded(plot, point));
    }
  };
  if (game.shape == DataShape::points) figure.paint = figure.click;
  for (Index i = 0; game.shape == DataShape::mixture && i < game.data.centres.cols(); ++i) {
    const Eigen::Vector2d centre = game.data.scale.restored(game.data.centres.col(i));
    const auto move = [=, &game](Json& scenario, Point to) {
      move_data_point(scenario, game, i, rounded(plots[0], to));
    };
    figure.handles.push_back({fmt::format("centre.{}", i), fmt::format("Centre {}", i + 1),
                              plots[0].at(centre.x(), centre.y()), move});
  }
}

Figure panels(const Scene& scene, Point size, Layer* layer, const char* generated, Symbol symbol) {
  const Theme& theme = scene.theme;
  const Mixture& data = data_of(scene);
  Figure figure{size};
  Box area = figure.bounds();
  Legend legend{{generated, theme.series(0), symbol}, {"real", theme.muted, Symbol::dot}};
  if (layer == samples_layer || layer == pull_layer)
    legend.push_back({"judged real", verdict_colour(theme, 1), Symbol::square});
  draw_legend(figure, theme, legend, area);

  const auto axis = [&](int i) {
    return Axis{scene.game().as<GanSpec>().axes[i],
                {data.scale.origin[i] - GanPictures::kReach * data.scale.unit[i],
                 data.scale.origin[i] + GanPictures::kReach * data.scale.unit[i]}};
  };
  const float heading_width =
      widest_name(scene) + 4 + text_width("16 of 16 modes · step 12,000", TextStyle::small);
  std::vector<Plot> plots;
  for (Box cell : cells(area, scene.count(), 0.95F)) {
    const Index run = std::ssize(plots);
    const bool roomy = cell.size().minCoeff() > (scene.on_page || theme.bare ? 250 : 170);
    cell.cut_top(roomy ? 24 : 32);
    // A small panel gives the axes' room to the picture.
    const Plot& plot =
        plots.emplace_back(roomy ? cell : cell.inset(-40, -7, -10, -32), axis(0), axis(1), true);
    const Box box = plot.box();
    const SampleSquare square{figure, theme, box};
    (scene.game().blank ? blank_layer : layer)(scene, run, square);
    square.draw_frame(theme.rule);
    if (roomy) plot.draw_axes(figure, theme, false);
    draw_heading(figure, scene, run, box, roomy && box.width() > heading_width);
  }
  figure.probe = [plots](Point pointer) {
    const auto plot =
        std::ranges::find_if(plots, [&](const Plot& one) { return one.box().contains(pointer); });
    return plot == plots.end() ? Readout()
                               : Readout{{{"(x, y) = " + tuple_text(plot->values(pointer))}}};
  };
  tabulate_points(
      figure, scene,
      scene.game().as<GanSpec>().shape == DataShape::points ? "real points" : "real centres",
      data.centres.cast<float>());
  allow_data_editing(figure, scene, plots);
  return figure;
}

}  // namespace

Figure samples_figure(const Scene& scene, Point size) {
  return panels(scene, size, samples_layer, "generated", Symbol::dot);
}
Figure density_figure(const Scene& scene, Point size) {
  return panels(scene, size, density_layer, "generated density", Symbol::square);
}
Figure discriminator_figure(const Scene& scene, Point size) {
  return panels(scene, size, pull_layer, "pull on a sample", Symbol::line);
}
Figure warp_figure(const Scene& scene, Point size) {
  return panels(scene, size, warp_layer, "latent grid", Symbol::line);
}

Figure film_figure(const Scene& scene, Point size) {
  if (scene.frame(0).film.empty())
    return message(scene.theme, size, "The first snapshot is taken at step 200.");
  Figure figure{size};
  Box area = figure.bounds().inset(4, 0, 4, 0);
  draw_legend(figure, scene.theme, run_legend(scene), area);
  const Index frames = size.x() > 420 ? 6 : 3;
  const Point cell = area.size().cwiseQuotient(Point(frames, scene.count()));
  const float side = std::max(std::min(cell.x() - 4, cell.y() - 22), 4.0F);
  std::vector<std::pair<Box, double>> shots;
  for (Index run = 0; run < scene.count(); ++run) {
    const std::vector<Frame::Still>& film = scene.frame(run).film;
    for (Index k = 0; k < std::min(frames, std::ssize(film)); ++k) {
      const Index shot = std::ssize(film) <= frames ? k : (k + 1) * std::ssize(film) / frames - 1;
      const Point middle(
          area.low.x() + cell.x() * (static_cast<float>(k) + 0.5F),
          area.centre().y() +
              (side + 22) * (static_cast<float>(run) - static_cast<float>(scene.count() - 1) / 2) -
              7);
      const SampleSquare square{figure, scene.theme, Box::around(middle, Point::Constant(side))};
      square.draw_dots(film[shot].samples, scene.theme.series(run).faded(0.6),
                       side > 90 ? 1.2F : 0.8F);
      tabulate_points(figure, scene,
                      series_of(scene, run, fmt::format("step {}", film[shot].steps)),
                      film[shot].samples);
      const bool now = film[shot].steps == scene.frame(run).steps;
      const auto steps = static_cast<double>(film[shot].steps);
      square.draw_frame(now ? scene.theme.ink : scene.theme.rule);
      figure.add(Label{(side > 70 ? "step " : "") + count_text(steps),
                       middle + Point(0, side / 2 + 9), kCentred, scene.theme.muted});
      shots.emplace_back(
          square.box, moment_after(scene.scenario, scene.scenario.runs()[run], film[shot].steps));
    }
  }
  figure.click = [shots](Json& scenario, Point point) {
    for (const auto& [box, moment] : shots) {
      if (box.contains(point)) set_view(scenario, &ViewSpec::at, moment);
    }
  };
  return figure;
}

}  // namespace saddle
