#pragma once

#include "web/figures/shared/names.h"
#include "web/figures/shared/sweep_view.h"

namespace saddle {

/// With enough digits to tell it from its neighbours.
std::string cell_words(const SweepAxis& axis, Index index, Index points);
/// While a map is `unfinished`, a cell that is still to come has the colour of a coarser one near
/// it.
std::vector<Colour> map_pixels(const std::vector<std::optional<Colour>>& known, Index points,
                               bool unfinished, Colour blank);

/// A sweep of the swept run over the view's two axes, as a picture.
template <class S>
class SweepMap : public Sweep<S> {
 public:
  using Outcome = S::Outcome;

  SweepMap(const Scene& scene, Index run)
      : Sweep<S>(scene, *sweep_axis(scene.scenario, &SweepSpec::x, run),
                 sweep_axis(scene.scenario, &SweepSpec::y, run), {run}),
        scene_(scene),
        run_(run) {}

  /// The legend's entry for cells that have been left out, if any have.
  Legend blanks() const {
    if (progress_of(this->parts) < 1 || std::ssize(this->cells) == this->points * this->points)
      return {};
    return {{"blank: not a valid scenario", scene_.theme.card, Symbol::square}};
  }

  /// `words` gives the lines that the pointer shows on a cell, and `numbers` the cell's row.
  Plot draw(Figure& figure, Box area, const std::function<Colour(const Outcome&)>& colour,
            std::vector<std::string> (*words)(const Outcome&),
            Records::Cells (*numbers)(const Outcome&)) const {
    const Theme& theme = scene_.theme;
    const Index n = this->points;
    std::vector<std::optional<Colour>> known(n * n);
    for (const auto& cell : this->cells) known[cell.j * n + cell.i] = colour(cell.outcome);
    for (const auto& cell : this->cells) {
      if (!theme.tabulated) break;
      Records::Cells row{{this->x.label, this->across(cell)},
                         {this->y->label, this->y->cell(cell.j, n)}};
      row.append_range(numbers(cell.outcome));
      row.push_back({"outcome", words(cell.outcome)[0]});
      figure.numbers.add(rule_name(scene_.scenario, run_), row);
    }
    Axis across = axis_of(this->x);
    if (scene_.count() > 1) across.label += ", under " + rule_name(scene_.scenario, run_);
    const Plot plot(area, across, axis_of(*this->y));
    figure.add(lattice_picture(
        plot.box(), n, map_pixels(known, n, progress_of(this->parts) < 1, theme.card), false));
    plot.draw_axes(figure, theme, false);
    const Point present = plot.at(present_value(this->x, scene_.scenario, run_),
                                  present_value(*this->y, scene_.scenario, run_));
    if (plot.box().contains(present)) draw_symbol(figure, theme, Symbol::start, present, theme.ink);

    figure.probe = [plot, words, n, x = this->x, y = *this->y, cells = this->cells](Point pointer) {
      const Eigen::Vector2i at = cell_under(plot, n, pointer);
      const auto cell = std::ranges::find_if(
          cells, [&](const auto& one) { return one.i == at.x() && one.j == at.y(); });
      if (cell == cells.end() || !plot.box().contains(pointer)) return Readout();
      Readout readout{{{cell_words(x, at.x(), n) + ", " + cell_words(y, at.y(), n)}}};
      for (const std::string& line : words(cell->outcome)) readout.lines.push_back({line});
      return readout;
    };
    this->finish(figure, plot);
    return plot;
  }

 private:
  const Scene& scene_;
  Index run_;
};

}  // namespace saddle
