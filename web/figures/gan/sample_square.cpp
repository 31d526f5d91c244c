#include "web/figures/gan/sample_square.h"

#include "engine/families/gan/probe.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

/// A lattice with `fine` cells for each of these, along its columns, and then transposed.
Eigen::MatrixXf refined(const Eigen::MatrixXf& coarse, Index fine) {
  Eigen::MatrixXf turned(fine * (coarse.cols() - 1) + 1, coarse.rows());
  for (Index k = 0; k < turned.rows(); ++k) {
    const float share = static_cast<float>(k % fine) / static_cast<float>(fine);
    turned.row(k) = (1 - share) * coarse.col(k / fine) + share * coarse.col((k + fine - 1) / fine);
  }
  return turned;
}

// A Wasserstein critic's scores have no level that means real, so they go from least to greatest.
Eigen::ArrayXXf realness(const Eigen::ArrayXXf& scores, GanLoss loss) {
  if (loss == GanLoss::least_squares) return scores;
  if (loss != GanLoss::wasserstein) return scores.logistic();
  return (scores - scores.minCoeff()) / (scores.maxCoeff() - scores.minCoeff());
}

Records::Cells place_cells(const GanSpec& game, const Point& point) {
  const Eigen::Vector2d own = game.data.scale.restored(point.cast<double>());
  return {{game.axes[0], own.x()}, {game.axes[1], own.y()}};
}

}  // namespace

void tabulate_points(Figure& figure, const Scene& scene, const std::string& series,
                     const Eigen::Matrix2Xf& points, const Eigen::Matrix2Xf& moves) {
  const auto& game = scene.game().as<GanSpec>();
  for (Index i = 0; scene.theme.tabulated && i < points.cols(); ++i) {
    Records::Cells cells = place_cells(game, points.col(i));
    for (Index k = 0; k < 2 && i < moves.cols(); ++k)
      cells.push_back(
          {k == 0 ? "dx" : "dy", static_cast<float>(game.data.scale.unit[k] * moves(k, i))});
    figure.numbers.add(series, cells);
  }
}

void tabulate_scores(Figure& figure, const Scene& scene, const std::string& series,
                     const Eigen::MatrixXf& scores) {
  if (!scene.theme.tabulated) return;
  const Eigen::MatrixXf places = lattice(scores.rows(), GanPictures::kReach);
  for (Index k = 0; k < scores.size(); ++k) {
    Records::Cells cells = place_cells(scene.game().as<GanSpec>(), places.col(k));
    cells.push_back({"score", scores(k)});
    figure.numbers.add(series, cells);
  }
}

void SampleSquare::draw_frame(Colour colour) const {
  figure.add(Stroke{closed(box.inset(-0.5F).corners()), {colour}});
}

void SampleSquare::draw_dots(const Eigen::Matrix2Xf& samples, Colour colour, float radius) const {
  Dots dots{{}, colour, radius};
  for (Index i = 0; i < samples.cols(); ++i) {
    if (const Point point = at(samples.col(i)); box.inset(radius).contains(point))
      dots.points.push_back(point);
  }
  figure.add(std::move(dots));
}

void SampleSquare::draw_move(const Point& sample, const Point& move, Colour colour) const {
  const Point from = at(sample);
  const Point to = at(sample + move);
  if (box.contains(from) && box.contains(to)) draw_arrow(figure, from, to, {colour, 1.1F});
}

void SampleSquare::draw_mesh(const Eigen::Matrix2Xf& points, Index side, Index stride,
                             Colour colour) const {
  for (Index line = 0; line < side && points.cols() > 0; line += stride) {
    for (const auto& [first, gap] : {std::pair<Index, Index>{line * side, 1}, {line, side}}) {
      Tracer tracer(figure, {colour, 1.1F}, box);
      for (Index k = 0; k < side; ++k) tracer.to(at(points.col(first + k * gap)));
    }
  }
}

void SampleSquare::draw_real(const Mixture& data) const {
  if (data.centres.cols() == 0) return;
  Random random(0, Purpose::display);
  Eigen::Matrix2Xf points(2, std::clamp<Index>(30 * data.centres.cols(), 300, 1500));
  for (auto point : points.colwise()) point = data.sample(random).cast<float>();
  draw_dots(points, theme.ink.faded(0.4), std::clamp(scale() / 60, 0.7F, 1.3F));
  if (!data.has_modes || scale() < 25) return;
  const float radius = static_cast<float>(data.good_radius()) * scale();
  for (const auto& centre : data.centres.colwise()) {
    Tracer tracer(figure, {theme.ink.faded(0.45)}, box);
    for (const Point& point : closed(circle(at(centre.cast<float>()), radius))) tracer.to(point);
  }
}

// The discriminator's logit is smooth where its probability jumps, so the logit is interpolated.
void SampleSquare::draw_verdict(const Eigen::MatrixXf& scores, GanLoss loss) const {
  if (scores.size() == 0) return;
  const Index fine = box.width() > 200 ? 3 : 1;
  const Eigen::ArrayXXf real = realness(refined(refined(scores, fine), fine), loss);
  std::array<Colour, 64> shades;
  for (std::size_t i = 0; i < shades.size(); ++i)
    shades[i] = verdict_colour(theme, static_cast<double>(i) / 63);
  std::vector<Colour> pixels;
  pixels.reserve(real.size());
  for (const float value : real.reshaped())
    pixels.push_back(shades[value > 0 ? static_cast<std::size_t>(63 * std::min(value, 1.0F)) : 0]);
  figure.add(lattice_picture(box, real.rows(), std::move(pixels)));
}

}  // namespace saddle
