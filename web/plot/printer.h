#pragma once

#include <span>

#include "web/plot/paper.h"

namespace saddle {

/// What the back ends for files share. It breaks marks down into the shapes that a file can hold.
class Printer {
 public:
  virtual ~Printer() = default;
  void print(const Paper::Panel& panel);

 protected:
  using Line = std::span<const Point>;

  /// What follows is placed from a corner, until `leave`.
  virtual void enter(Point corner) = 0;
  virtual void leave() = 0;
  /// Only lines that are drawn `apart` darken each other.
  virtual void draw(std::span<const Line> lines, Pen pen, bool apart) = 0;
  virtual void draw(const Dots& dots) = 0;
  virtual void draw(const Polygon& polygon) = 0;
  virtual void draw(const Ball& ball) = 0;
  virtual void draw(const Picture& picture) = 0;
  /// `start` is the left end of the baseline.
  virtual void write(const Label& label, Point start) = 0;

  /// Two coordinates, to a tenth of a unit or to `parts` of one.
  static std::string pair(Point point, double parts = 10);

 private:
  void draw(const Stroke& stroke);
  void draw(const Streaks& streaks);
  void draw(const Band& band);
  void draw(const Label& label);
  void draw_faded(std::span<const Line> lines, Pen pen, float opacity, bool apart);
};

}  // namespace saddle
