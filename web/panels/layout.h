#pragma once

#include "web/plot/figure.h"

namespace saddle {

/// The height of each slider under the notes.
inline constexpr float kStripRow = 32;

/// What there is to lay out.
struct Contents {
  std::size_t small_figures = 0;
  bool game = false;        ///< Whether the game's panel has anything in it.
  bool learning = false;    ///< Likewise.
  std::size_t sliders = 0;  ///< Those that the reader may move.
  bool lesson = false;      ///< Its words point at the small figures, so both are on show at once.
  float table_width = 0;    ///< The width of a panel that would show its tables whole.
  bool enlarged = false;    ///< Whether they may take the figures' room.
};

/// Where the parts of the page go. A part that is not on show has an empty box.
struct Layout {
  Layout(Point screen, const Contents& contents, const std::string& tab);

  Box header;
  Box transport;
  Box main;
  std::vector<Box> small;
  Box pager;  ///< A button that brings on the next small figure, where they take turns.
  Box tabs;
  Box sheet;  ///< The card that holds the controls, and the tabs if there are any.
  Box panel;  ///< The part of the sheet that the canvas fills. Under the notes, it holds the
              ///< sliders.
  Box pane;
  /// The tabs on offer: two or more of notes, charts, game and learning, or none.
  std::vector<std::string> tab_ids;
  /// What the panel holds: the open tab, or all the controls.
  std::string content = "controls";

 private:
  void fill_sheet(const Contents& contents, bool charts_apart, const std::string& tab);
  void crowd_figures(std::size_t count);
};

}  // namespace saddle
