#pragma once

#include "web/figures/figure.h"

namespace saddle {

/// Where the parts of the page go. A part that is not on show has an empty box.
struct Layout {
  Layout(Point screen, std::size_t small_figures, bool has_controls, const std::string& tab);

  Box header;
  Box transport;
  Box main;
  std::vector<Box> small;
  Box tabs;
  Box sheet;  ///< The card that holds the controls, and the tabs if there are any.
  Box panel;  ///< The sheet's content.
  Box pane;
  /// The tabs on offer: some of charts, game, learning, controls and notes.
  std::vector<std::string> tab_ids;
  /// What the panel holds.
  std::string content = "controls";
};

}  // namespace saddle
