#pragma once

#include "web/ui/form.h"

namespace saddle {

/// The game, its parameters and its start.
void game_panel(Form& form);
/// Whether it shows anything but free sliders, which a small screen has beside the notes.
bool has_game_panel(const Scenario& scenario);
/// Those sliders, one to a row.
void parameter_strip(Form& form);
/// The runs, when they stop, and the settings of the figures on show.
void learning_panel(Form& form, const Scene& scene);
bool has_learning_panel(const Scenario& scenario);

void quantum_editor(Form& form);
void classical_editor(Form& form);
void smooth_editor(Form& form);
void gan_editor(Form& form);
void figure_settings(Form& form, const Scene& scene);
bool has_figure_settings(const Scenario& scenario);

/// A table of fields that scrolls if it is large. Only the cells in sight are drawn.
struct Grid {
  Index rows;
  Index columns;
  float least_cell_width;
  /// Row or column −1 is the headings'. Without `headings`, there is none.
  std::function<void(Index row, Index column, Box box)> cell;
  bool headings = true;

  void draw(Form& form, const std::string& name) const;
};

}  // namespace saddle
