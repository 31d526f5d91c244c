#include "web/figures/gan/step_figure.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/scenario/change_edits.h"
#include "engine/scenario/timeline.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/one_step.h"
#include "web/figures/gan/sample_square.h"
#include "web/figures/shared/names.h"

namespace saddle {
namespace {

/// In slow motion the batch goes forward, the gradients come back, and then the weights move. Each
/// takes so many seconds.
constexpr double kStageSeconds = 1.1;
constexpr Index kArrows = 60;
constexpr float kCaption = 17;

enum Stop : std::uint8_t { kNoise, kGenerator, kSamples, kDiscriminator, kLosses, kStops };

float typical_length(const Eigen::Matrix2Xf& moves) {
  return moves.cols() > 0 ? moves.colwise().norm().mean() : 0;
}

/// The power of two, from 1, that brings a length nearest to another.
float magnifier(float length, float wanted) {
  return length > 0 ? std::exp2(std::max(std::round(std::log2(wanted / length)), 0.0F)) : 1;
}

class StepDiagram {
 public:
  StepDiagram(const Scene& scene, const OneStep::Report& step, Figure& figure)
      : scene_(scene),
        theme_(scene.theme),
        game_(scene.game().as<GanSpec>()),
        step_(step),
        figure_(figure),
        colour_(theme_.series(scene.scenario.focus())),
        shown_(stage(2) < 0.5F ? step.before : step.after) {}

  /// noise → G → samples → D → losses, with the gradients' way back underneath.
  void draw_chain(Box area, float side) {
    const float pitch = (area.width() - side) / (kStops - 1);
    std::vector<SampleSquare> nodes;
    for (int k = 0; k < kStops; ++k) {
      const Box box =
          Box::at(area.low + Point(pitch * static_cast<float>(k), kCaption), {side, side});
      nodes.push_back({figure_, theme_, box});
      if (k > 0)
        link({box.low.x() - pitch + side + 2, box.centre().y()},
             {box.low.x() - 2, box.centre().y()}, k);
    }
    nodes[kNoise].draw_dots(0.6F * step_.noise, theme_.muted, 1);
    nodes[kGenerator].draw_mesh(shown_.mesh, OneStep::kMeshSide, 1, colour_.faded(0.6));
    nodes[kSamples].draw_real(game_.data);
    nodes[kSamples].draw_dots(shown_.samples, colour_.faded(0.7), 1.2F);
    nodes[kDiscriminator].draw_verdict(
        shown_.scores, game_.loss_of(scene_.scenario.focused_run().phase_of(step_.steps)));
    draw_losses(nodes[kLosses].box);
    const bool wide = pitch > 110;
    const std::array names{"noise z", wide ? "generator G" : "G", wide ? "samples G(z)" : "samples",
                           wide ? "discriminator D" : "D", "losses"};
    for (int k = 0; k < kStops; ++k) {
      caption(nodes[k].box, names[k], pitch);
      nodes[k].draw_frame(k == kGenerator || k == kDiscriminator ? theme_.faint : theme_.rule);
    }
    draw_gradient(nodes[kLosses].box, nodes[kDiscriminator].box, 0);
    draw_gradient(nodes[kLosses].box, nodes[kGenerator].box, 1);
  }

  /// What moved, and the two pulls.
  void draw_panels(Box area) {
    const float pitch = area.width() / 3;
    const float side = std::min(pitch - 8, area.height() - 2 * kCaption);
    const auto panel = [&](float k, const char* name) {
      const Box box =
          Box::at(area.low + Point(k * pitch + (pitch - side) / 2, kCaption), {side, side});
      caption(box, name, pitch);
      return SampleSquare{figure_, theme_, box};
    };
    draw_moves(panel(0, "what moved"), pitch);
    const float longest =
        std::max({typical_length(step_.pull), typical_length(step_.adjustment), 1e-30F});
    draw_pull(panel(1, "pull of ξ"), step_.pull, longest, theme_.ink, pitch);
    draw_pull(panel(2, pitch > 170 ? "SGA's adjustment Aᵀξ" : "pull of Aᵀξ"), step_.adjustment,
              longest, theme_.series(scene_.scenario.focus() + 2), pitch);
  }

 private:
  /// How far one stage of the slow motion has come, from 0 to 1.
  float stage(int number) const {
    return static_cast<float>(std::clamp(scene_.elapsed / kStageSeconds - number, 0.0, 1.0));
  }

  void caption(const Box& box, const std::string& text, float width, bool below = false) {
    figure_.add(Label{fitted(text, width, TextStyle::small),
                      {box.centre().x(), below ? box.high.y() + 9 : box.low.y() - 9},
                      kCentred,
                      below ? theme_.muted : theme_.ink});
  }

  void link(Point from, Point to, int number) {
    const bool lit = stage(0) < 1 && static_cast<int>(stage(0) * (kStops - 1)) + 1 == number;
    draw_arrow(figure_, from, to, {lit ? theme_.accent : theme_.muted, lit ? 2.6F : 1.3F});
  }

  void draw_losses(const Box& box) {
    const bool wide = box.width() > 90;
    for (const int i : {0, 1}) {
      const Point at = box.centre() + Point(0, (i == 0 ? -0.22F : 0.22F) * box.height());
      figure_.add(Label{fmt::format("{}: {}", "DG"[i], number_text(shown_.losses[i], wide ? 4 : 2)),
                        at - Point(0, wide ? 7 : 0), kCentred, theme_.ink});
      const float change = shown_.losses[i] - step_.before.losses[i];
      if (wide && change != 0)
        figure_.add(Label{(change > 0 ? "up " : "down ") + number_text(std::abs(change), 2),
                          at + Point(0, 7), kCentred, theme_.muted});
    }
  }

  void draw_gradient(const Box& from, const Box& to, int player) {
    const bool moved = step_.moved[player] > 0;
    const bool lit = moved && stage(0) == 1 && stage(1) < 1;
    const Pen pen{lit     ? theme_.accent
                  : moved ? theme_.muted
                          : theme_.rule,
                  lit ? 2.6F : 1.3F, !moved};
    const float x = from.centre().x() + (player == 0 ? -6.0F : 6.0F);
    const float y = from.high.y() + (player == 0 ? 13.0F : 24.0F);
    const Point end(to.centre().x(), from.high.y() + 2);
    figure_.add(Stroke{{{x, end.y()}, {x, y}, {end.x(), y}, end + Point(0, 4)}, pen});
    draw_arrowhead(figure_, end, {0, -1}, pen.colour, 6);
    const std::string words = !moved            ? "held"
                              : to.width() > 70 ? "moved " + number_text(step_.moved[player], 2)
                                                : "moved";
    figure_.add(
        Label{words, {end.x() - 6, end.y() + 9}, kRightAligned, moved ? theme_.ink : theme_.muted});
  }

  void draw_moves(const SampleSquare& square, float width) {
    const Eigen::MatrixXf change = step_.after.scores - step_.before.scores;
    const float most = change.cwiseAbs().maxCoeff();
    std::vector<Colour> pixels;
    for (const float value : change.reshaped())
      pixels.push_back(theme_.card.mixed(value > 0 ? theme_.series(2) : theme_.faint,
                                         most > 0 ? 0.6 * stage(2) * std::abs(value) / most : 0));
    figure_.add(lattice_picture(square.box, change.rows(), std::move(pixels)));
    const Eigen::Matrix2Xf moves = step_.after.samples - step_.before.samples;
    const float typical = typical_length(moves);
    const float times = magnifier(typical, 0.3F);
    draw_arrows(square, times * stage(2) * moves, colour_);
    std::vector<std::string> words;
    if (typical > 0) words.push_back("arrows ×" + count_text(times));
    if (most > 0 && (words.empty() || width > 200))
      words.emplace_back(words.empty() && width > 200 ? "green: D's score rose; grey: it fell"
                                                      : "green: D rose");
    caption(square.box, words.empty() ? "nothing yet" : fmt::format("{}", fmt::join(words, "; ")),
            width, true);
  }

  void draw_pull(const SampleSquare& square, const Eigen::Matrix2Xf& pull, float longest,
                 Colour colour, float width) {
    // The two share a scale, unless that would hide one of them.
    const float length = typical_length(pull);
    const float times = length < longest / 3 ? magnifier(length, longest) : 1;
    draw_arrows(square, 0.4F * times / longest * pull, colour);
    caption(square.box,
            pull.cols() == 0 ? "needs third derivatives"
                             : fmt::format("{} {}{}", width > 170 ? "mean length" : "mean",
                                           number_text(length, 2),
                                           times > 1 ? ", drawn ×" + count_text(times) : ""),
            width, true);
  }

  void draw_arrows(const SampleSquare& square, const Eigen::Matrix2Xf& moves, Colour colour) {
    square.draw_real(game_.data);
    square.draw_dots(step_.before.samples.leftCols(kArrows), colour_, 1.6F);
    for (Index i = 0; i < std::min(kArrows, moves.cols()); ++i) {
      if (moves.col(i).norm() * square.scale() > 2)
        square.draw_move(step_.before.samples.col(i), moves.col(i), colour.faded(0.8));
    }
    square.draw_frame(theme_.rule);
  }

  const Scene& scene_;
  const Theme& theme_;
  const GanSpec& game_;
  const OneStep::Report& step_;
  Figure& figure_;
  Colour colour_;
  const OneStep::Side& shown_;
};

void tabulate_step(Figure& figure, const Scene& scene, const OneStep::Report& step) {
  const Eigen::Matrix2Xf& samples = step.before.samples;
  tabulate_points(figure, scene, "moved", samples, step.after.samples - samples);
  tabulate_points(figure, scene, "pull of ξ", samples, step.pull);
  tabulate_points(figure, scene, "pull of Aᵀξ", samples, step.adjustment);
  tabulate_scores(figure, scene, "discriminator before", step.before.scores);
  tabulate_scores(figure, scene, "discriminator after", step.after.scores);
  for (const int i : {0, 1})
    figure.numbers.add(scene.game().players[i], {{"loss before", step.before.losses[i]},
                                                 {"loss after", step.after.losses[i]},
                                                 {"weights moved", step.moved[i]}});
}

/// Without a player, both move.
Figure::Button step_button(const Scene& scene, std::optional<int> player, Box box) {
  const auto press = [&scenario = scene.scenario, clock = scene.clock, player](Json& json) {
    const Step steps = steps_at(scenario, scenario.focused_run(), clock);
    Edit edit(scenario);
    if (player) step_alone(edit, scenario.focus(), steps, *player);
    set_view(json = edit.json, &ViewSpec::at,
             moment_after(scenario, scenario.focused_run(), steps + 1));
  };
  if (!player) return {"both", "Step both", box, press};
  return {*player == 0 ? "discriminator" : "generator", *player == 0 ? "Step D" : "Step G", box,
          press};
}

void add_buttons(Figure& figure, const Scene& scene, Box& area) {
  Box row = area.cut_top(30).inset(4, 0, 4, 4);
  for (const std::optional<int> player :
       {std::optional(0), std::optional(1), std::optional<int>()}) {
    if (scene.on_page && (!player || scene.scenario.can_edit(Part::runs)))
      figure.buttons.push_back(
          step_button(scene, player, row.cut_left(player ? 70 : 86).inset(0, 0, 5, 0)));
  }
  if (row.width() > 100)
    figure.add(Label{
        fitted(run_name(scene.scenario, scene.scenario.focus()), row.width(), TextStyle::strong),
        {row.high.x(), row.centre().y()},
        kRightAligned,
        scene.theme.series(scene.scenario.focus()),
        TextStyle::strong});
}

}  // namespace

Figure one_step_figure(const Scene& scene, Point size) {
  if (scene.game().blank) return message(scene.theme, size, "There is no data yet.");
  const Index run = scene.scenario.focus();
  const auto& step = scene.jobs.request<OneStep>({run}, Needs::numbers, {scene.clock, run});
  Figure figure{size};
  if (step.diverged) return message(scene.theme, size, "This run has diverged.");
  Box area = figure.bounds();
  add_buttons(figure, scene, area);
  if (!step.reported) return figure;
  if (scene.theme.tabulated) tabulate_step(figure, scene, step);
  area = area.inset(4, 0, 4, 0);
  StepDiagram diagram(scene, step, figure);
  const bool tall = area.height() > 230;
  const float side =
      std::max(std::min(area.width() / 6.2F, (tall ? 0.27F : 1) * (area.height() - 46)), 8.0F);
  const float below =
      tall ? std::min(area.width() / 3 + 2 * kCaption, area.height() - side - 50) : 0;
  area.cut_top(std::max((area.height() - side - 50 - below) / 2, 0.0F));
  diagram.draw_chain(area.cut_top(side + 50), side);
  if (tall) diagram.draw_panels(area);
  figure.moving = scene.elapsed < 3 * kStageSeconds;
  return figure;
}

}  // namespace saddle
