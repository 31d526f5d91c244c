#pragma once

#include <array>

#include "engine/base/types.h"
#include "web/plot/colour.h"

namespace saddle {

struct Theme {
  bool dark;
  Colour page;
  Colour card;
  Colour well;  ///< Behind a control.
  Colour rule;
  Colour faint;
  Colour muted;
  Colour ink;
  Colour accent;
  Colour alarm;
  /// After Okabe and Ito, whose colours stay apart under the common kinds of colour blindness.
  std::array<Colour, 8> palette;

  /// For a thumbnail: no words, and so no legend.
  bool bare = false;
  /// For a table: the figure lists its numbers too.
  bool tabulated = false;
  /// For a file: about how many pixels of each trail may be drawn.
  double trail_length = kInfinity;

  /// Past the palette come its darker, or on a dark page lighter, shades.
  Colour series(Index index) const {
    return palette[index % 8].mixed(ink, index % 16 < 8 ? 0 : 0.45);
  }
  /// From nothing at 0 to the strongest at 1.
  Colour sequential(double share) const;
  /// Blue below 0, orange above, and the card's colour at 0.
  Colour diverging(double value) const {
    return card.mixed(series(value < 0 ? 0 : 1), std::abs(value));
  }

  static const Theme& of(bool dark);
};

}  // namespace saddle
