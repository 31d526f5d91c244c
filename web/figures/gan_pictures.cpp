#include <format>

#include "engine/simulation/gan_picture.h"
#include "engine/simulation/observer.h"
#include "web/figures/catalogue.h"
#include "web/figures/legend.h"
#include "web/figures/plot.h"
#include "web/figures/tracer.h"

namespace saddle {
namespace {

/// A square on which samples, in the networks' units, are drawn.
struct SampleSquare {
  Box box;

  float scale() const { return box.width() / (2 * kGanReach); }
  Point at(const float* sample) const {
    return box.centre() + scale() * Point(sample[0], -sample[1]);
  }
  Point at(const Eigen::Vector2d& sample) const { return at(Point(sample.cast<float>()).data()); }

  Dots dots(const Table& samples, Colour colour, float radius) const {
    Dots marks{{}, colour, radius};
    for (Index i = 0; i < samples.rows(); ++i) {
      if (const Point point = at(samples.row(i)); box.inset(radius).contains(point))
        marks.points.push_back(point);
    }
    return marks;
  }
};

using Layer = void(Figure&, const Scene&, Index run, const SampleSquare&);

Colour verdict_colour(const Theme& theme, double real) { return theme.sequential(real / 2); }

// Scores vary smoothly where verdicts jump, so the scores are what is interpolated.
void draw_verdict(Figure& figure, const Scene& scene, Index run, const SampleSquare& square) {
  const Table table = scene.runs[run]->table("scores");
  if (table.rows() == 0) return;
  const Index fine = square.box.width() > 200 ? 3 : 1;
  const Index side = fine * (kHeatSide - 1) + 1;
  const auto refined = [&](const Eigen::MatrixXf& coarse) {
    Eigen::MatrixXf turned(side, coarse.rows());
    for (Index k = 0; k < side; ++k) {
      const float share = static_cast<float>(k % fine) / static_cast<float>(fine);
      turned.row(k) =
          (1 - share) * coarse.col(k / fine) + share * coarse.col((k + fine - 1) / fine);
    }
    return turned;
  };
  Eigen::ArrayXXf real = refined(refined(Eigen::MatrixXf::Map(table.row(0), kHeatSide, kHeatSide)));
  if (scene.game().gan().loss != GanLoss::least_squares) real = real.logistic();
  std::array<Colour, 64> shades;
  for (std::size_t i = 0; i < shades.size(); ++i)
    shades[i] = verdict_colour(scene.theme, static_cast<double>(i) / 63);
  std::vector<Colour> pixels;
  pixels.reserve(real.size());
  for (const float value : real.reshaped())
    pixels.push_back(shades[value > 0 ? static_cast<std::size_t>(63 * std::min(value, 1.0F)) : 0]);
  figure.add(lattice_picture(square.box, side, std::move(pixels)));
}

void draw_real(Figure& figure, const Scene& scene, const SampleSquare& square) {
  const Mixture& data = scene.game().gan().data;
  Random random(0, Purpose::display);
  Dots dots{{}, scene.theme.ink.faded(0.4), std::clamp(square.scale() / 60, 0.7F, 1.3F)};
  for (int i = 0; i < std::clamp<Index>(30 * data.centres.cols(), 300, 1500); ++i) {
    if (const Point point = square.at(data.sample(random)); square.box.contains(point))
      dots.points.push_back(point);
  }
  figure.add(std::move(dots));
  if (!data.counts_modes || square.scale() < 25) return;
  const float radius = static_cast<float>(data.good_radius()) * square.scale();
  for (const auto& centre : data.centres.colwise()) {
    Tracer tracer(figure, {scene.theme.ink.faded(0.45)}, square.box);
    for (const Point& point : closed(circle(square.at(Eigen::Vector2d(centre)), radius)))
      tracer.to(point);
  }
}

void samples_layer(Figure& figure, const Scene& scene, Index run, const SampleSquare& square) {
  draw_verdict(figure, scene, run, square);
  draw_real(figure, scene, square);
  figure.add(square.dots(scene.runs[run]->table("samples"), scene.theme.series(run).faded(0.55),
                         std::clamp(square.scale() / 45, 1.0F, 1.9F)));
}

void pull_layer(Figure& figure, const Scene& scene, Index run, const SampleSquare& square) {
  draw_verdict(figure, scene, run, square);
  draw_real(figure, scene, square);
  const Table samples = scene.runs[run]->table("samples");
  const Table pull = scene.runs[run]->table("pull");
  float typical = 1e-20F;
  for (Index i = 0; i < pull.rows(); ++i)
    typical += std::hypot(pull(i, 0), pull(i, 1)) / static_cast<float>(pull.rows());
  for (Index i = 0; i < pull.rows(); ++i) {
    const Point force = Point(pull(i, 0), -pull(i, 1)) / typical;
    const Point from = square.at(samples.row(i));
    const Point to = from + 0.45F * square.scale() * force / (1 + force.norm());
    if (square.box.contains(from) && square.box.contains(to))
      draw_arrow(figure, from, to, {scene.theme.series(run), 1.1F});
  }
}

void density_layer(Figure& figure, const Scene& scene, Index run, const SampleSquare& square) {
  constexpr Index side = 96;
  constexpr Index reach = 4;
  const Table samples = scene.runs[run]->table("samples");
  Eigen::ArrayXXf counts = Eigen::ArrayXXf::Zero(side + 2 * reach, side + 2 * reach);
  for (Index i = 0; i < samples.rows(); ++i) {
    const Eigen::Array2f cell =
        (Eigen::Array2f::Map(samples.row(i)) / kGanReach + 1) * (side / 2.0F);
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
  draw_real(figure, scene, square);
  figure.add(picture_in(square.box, side, pixels));
}

void warp_layer(Figure& figure, const Scene& scene, Index run, const SampleSquare& square) {
  draw_real(figure, scene, square);
  const Table warp = scene.runs[run]->table("warp");
  for (Index line = 0; line < kWarpSide && warp.rows() > 0; line += 2) {
    for (const auto& [first, stride] :
         {std::pair<Index, Index>{line * kWarpSide, 1}, {line, kWarpSide}}) {
      Tracer tracer(figure, {scene.theme.series(run).faded(0.7), 1.1F}, square.box);
      for (Index k = 0; k < kWarpSide; ++k) tracer.to(square.at(warp.row(first + k * stride)));
    }
  }
}

std::string standing(const Scene& scene, Index run, bool brief) {
  const Packet& frame = *scene.runs[run];
  if (!frame.head.contains("steps")) return "starting";
  const std::string step = "step " + count_text(frame.head["steps"]);
  if (frame.head["diverged"]) return "diverged at " + step;
  const double modes = frame.table("series").last("modes");
  if (std::isnan(modes)) return step;
  const std::string found =
      std::format("{} of {} modes", modes, scene.game().gan().data.centres.cols());
  return brief ? found : found + " · " + step;
}

float widest_name(const Scene& scene) {
  float widest = 0;
  for (Index run = 0; run < scene.count(); ++run)
    widest = std::max(widest, text_width(run_name(scene.scenario, run), Type::strong));
  return widest;
}

/// A run's name and standing, above its panel.
void draw_heading(Figure& figure, const Scene& scene, Index run, const Box& box, bool one_line) {
  const Point corner(box.low.x(), box.low.y() - (one_line ? 12.0F : 25.0F));
  figure.add(Label{fitted(run_name(scene.scenario, run), box.width(), Type::strong), corner,
                   kLeftAligned, scene.theme.series(run), Type::strong});
  figure.add(Label{standing(scene, run, box.width() < 150),
                   one_line ? Point(box.high.x(), corner.y()) : Point(corner + Point(0, 15)),
                   one_line ? kRightAligned : kLeftAligned, scene.theme.muted});
}

/// Lets the pointer place centres, or draw points, when that is what the data is made of.
void allow_data_editing(Figure& figure, const Scene& scene, const std::vector<Plot>& plots) {
  const Json& data = scene.game().json["data"];
  if (!scene.scenario.can_edit("game") || !(data.contains("points") || data.contains("centres")))
    return;
  const char* key = data.contains("points") ? "points" : "centres";
  const double grain = std::pow(10, std::floor(std::log10(scene.game().gan().data.unit)) - 2);
  const auto written = [grain](const Plot& plot, Point point) {
    const Point inside = point.cwiseMax(plot.box().low).cwiseMin(plot.box().high);
    return to_list((plot.values(inside) / grain).array().round() / (1 / grain));
  };
  const Figure::Gesture append = [=](Json& scenario, Point point) {
    Json& list = scenario["game"]["data"][key];
    for (const Plot& plot : plots) {
      if (plot.box().contains(point) && list.back() != written(plot, point))
        list.push_back(written(plot, point));
    }
  };
  figure.click = append;
  if (data.contains("points")) figure.paint = append;
  for (std::size_t i = 0; data.contains("centres") && i < data["centres"].size(); ++i) {
    const Eigen::Vector2d centre =
        scene.game().gan().data.origin +
        scene.game().gan().data.unit * scene.game().gan().data.centres.col(static_cast<Index>(i));
    const auto move = [=](Json& scenario, Point to) {
      scenario["game"]["data"]["centres"][i] = written(plots[0], to);
    };
    figure.handles.push_back({std::format("centre.{}", i), std::format("Centre {}", i + 1),
                              plots[0].at(centre.x(), centre.y()), move});
  }
}

Figure panels(const Scene& scene, Point size, Layer* layer, const char* generated, Symbol symbol) {
  const Theme& theme = scene.theme;
  const Mixture& data = scene.game().gan().data;
  Figure figure{size};
  Box area = figure.bounds();
  Legend legend{{generated, theme.series(0), symbol}, {"real", theme.muted, Symbol::dot}};
  if (layer == samples_layer || layer == pull_layer)
    legend.push_back({"judged real", verdict_colour(theme, 1), Symbol::square});
  draw_legend(figure, theme, legend, area);

  const auto axis = [&](int i) {
    return Axis{i == 0 ? "x" : "y",
                {data.origin[i] - kGanReach * data.unit, data.origin[i] + kGanReach * data.unit}};
  };
  const float heading_width =
      widest_name(scene) + 4 + text_width("16 of 16 modes · step 12,000", Type::small);
  std::vector<Plot> plots;
  for (Box cell : cells(area, scene.count(), 0.95F)) {
    const Index run = std::ssize(plots);
    const bool roomy = cell.size().minCoeff() > 250;
    cell.cut_top(roomy ? 24 : 32);
    // A small panel gives the axes' room to the picture.
    const Plot& plot =
        plots.emplace_back(roomy ? cell : cell.inset(-40, -7, -10, -32), axis(0), axis(1), true);
    const Box box = plot.box();
    layer(figure, scene, run, {box});
    figure.add(Stroke{closed(box.inset(-0.5F).corners()), {theme.rule}});
    if (roomy) plot.draw_axes(figure, theme, false);
    draw_heading(figure, scene, run, box, roomy && box.width() > heading_width);
  }
  figure.probe = [plots](Point pointer) {
    const auto plot =
        std::ranges::find_if(plots, [&](const Plot& one) { return one.box().contains(pointer); });
    return plot == plots.end() ? Readout()
                               : Readout{{{"(x, y) = " + tuple_text(plot->values(pointer))}}};
  };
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
  if (!scene.runs[0]->head.contains("film"))
    return message(scene, size, "The first snapshot is taken at step 200.");
  Figure figure{size};
  Box area = figure.bounds().inset(4, 0, 4, 0);
  draw_legend(figure, scene.theme, run_legend(scene), area);
  const Index frames = size.x() > 420 ? 6 : 3;
  const Point cell = area.size().cwiseQuotient(Point(frames, scene.count()));
  const float side = std::max(std::min(cell.x() - 4, cell.y() - 22), 4.0F);
  std::vector<std::pair<Box, double>> shots;
  for (Index run = 0; run < scene.count(); ++run) {
    const Json steps = scene.runs[run]->head.value("film", Json::array());
    for (Index k = 0; k < std::min(frames, std::ssize(steps)); ++k) {
      const Index shot = std::ssize(steps) <= frames ? k : (k + 1) * std::ssize(steps) / frames - 1;
      const Point middle(
          area.low.x() + cell.x() * (static_cast<float>(k) + 0.5F),
          area.centre().y() +
              (side + 22) * (static_cast<float>(run) - static_cast<float>(scene.count() - 1) / 2) -
              7);
      const SampleSquare square{Box::around(middle, Point::Constant(side))};
      figure.add(square.dots(scene.runs[run]->table(numbered("film", shot)),
                             scene.theme.series(run).faded(0.6), side > 90 ? 1.2F : 0.8F));
      const bool now = steps[shot] == scene.runs[run]->head["steps"];
      figure.add(Stroke{closed(square.box.corners()), {now ? scene.theme.ink : scene.theme.rule}});
      figure.add(Label{(side > 70 ? "step " : "") + count_text(steps[shot]),
                       middle + Point(0, side / 2 + 9), kCentred, scene.theme.muted});
      shots.emplace_back(square.box, steps[shot].get<double>() *
                                         (scene.scenario.counts_steps()
                                              ? 1
                                              : scene.scenario.runs()[run]["step"].get<double>()));
    }
  }
  figure.click = [shots](Json& scenario, Point point) {
    for (const auto& [box, moment] : shots) {
      if (box.contains(point)) scenario["view"]["at"] = moment;
    }
  };
  return figure;
}

}  // namespace saddle
