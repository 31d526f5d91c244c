#pragma once

#include "web/plot/figure.h"

namespace saddle {

/// Where the canvas has a use for a wheel or a sliding finger. Elsewhere those belong to the course
/// page round it. The browser asks before the next frame, so each frame leaves this record.
class GestureMap {
 public:
  /// For a frame that is drawn at so many CSS pixels to the unit.
  explicit GestureMap(float scale = 1) : scale_(scale) {}

  /// A window that has been scrolled by `offset`, out of `most`. Inner windows come last.
  void add_scroller(Box box, Point offset, Point most) {
    scrollers_.push_back({scaled(box), offset, most});
  }
  void add_drag(Box box) { drags_.push_back(scaled(box)); }
  void add_zoom(Box box) { zooms_.push_back(scaled(box)); }

  // These take CSS pixels.
  /// Whether a window under the point has room to scroll further in this direction.
  bool scrolls(Point at, Point direction) const;
  /// Whether a finger that lands here moves or draws something, whichever way it goes.
  bool drags(Point at) const { return covers(drags_, at); }
  bool zooms(Point at) const { return covers(zooms_, at); }

 private:
  struct Scroller {
    Box box;
    Point offset;
    Point most;
  };

  Box scaled(Box box) const { return {scale_ * box.low, scale_ * box.high}; }
  static bool covers(const std::vector<Box>& boxes, Point at);

  float scale_;
  std::vector<Scroller> scrollers_;
  std::vector<Box> drags_;
  std::vector<Box> zooms_;
};

}  // namespace saddle
