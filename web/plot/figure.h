#pragma once

#include <functional>

#include "engine/base/json.h"
#include "web/plot/marks.h"
#include "web/plot/records.h"

namespace saddle {

/// What is shown while the pointer rests on a figure.
struct Readout {
  struct Line {
    std::string text;
    Colour swatch;
  };
  std::vector<Line> lines;
  std::vector<Mark> marks;
  /// A direction from the pointer in which the marks lie, and so the text should not.
  Point clear_of = Point::Zero();
};

/// A list of marks, and what the pointer can do to them.
struct Figure {
  /// What a gesture at a point does to the scenario.
  using Gesture = std::function<void(Json& scenario, Point point)>;
  struct Handle {
    std::string name;
    std::string label;
    Point at;
    Gesture move;
  };

  struct Button {
    std::string name;
    std::string label;
    Box box;
    std::function<void(Json& scenario)> press;
  };

  Point size;
  std::vector<Mark> marks;
  Records numbers;  ///< Only under a theme that is `tabulated`.

  // These may refer to the scene, and last no longer than it.
  std::vector<Handle> handles;
  std::vector<Button> buttons;
  std::function<Readout(Point)> probe;
  Gesture click;  ///< One that sets the view's `at` moves the clock there.
  Gesture paint;  ///< Called along a drag, in place of `drag`.
  Gesture drag;   ///< Given how far the pointer moved.
  std::function<void(Json& scenario, Point about, double factor)> zoom;

  /// Of the long work behind the figure. Below 1, it shows as a bar and can be cancelled.
  double progress = 1;
  double longest_trail = 0;  ///< Uncut, if the theme limits the length of trails.
  bool turns = false;        ///< It is seen through the view's camera.
  bool moving = false;       ///< It changes with the scene's `elapsed` seconds.

  Box bounds() const { return {Point::Zero(), size}; }
  void add(Mark mark) { marks.push_back(std::move(mark)); }
};

}  // namespace saddle
