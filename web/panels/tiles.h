#pragma once

#include "web/figures/catalogue.h"
#include "web/session/session.h"
#include "web/widgets/controls.h"
#include "web/widgets/screen.h"

namespace saddle {

/// The cards that hold figures: their titles and menus, and the gestures on them.
class Tiles {
 public:
  Tiles(Controls& controls, Session& session, Screen& screen)
      : ui_(controls), session_(session), screen_(screen) {}

  /// Slot 0 is the main figure.
  void draw(const Scene& scene, const std::vector<const FigureInfo*>& shown, std::size_t slot,
            Box card);
  /// After an edit, has this frame's figures ask for their studies now, and not a frame later.
  void ask_again(const Scene& scene) const;
  /// Whether a figure of this frame is in slow motion.
  bool moving() const { return moving_; }
  /// Notches of zoom, which the figure under the pointer takes in the next frame.
  double zoom = 0;

 private:
  void title_row(const Scene& scene, const std::vector<const FigureInfo*>& shown, std::size_t slot,
                 Box row, float spare);
  void progress_row(const std::string& name, double progress, Box card);
  void follow_pointer(const std::string& name, const FigureInfo& info, Figure& figure, Box box);
  void follow_keys(const std::string& name, const Figure& figure, Box box);
  void draw_buttons(const std::string& name, const Figure& figure, Box box);
  void claim_gestures(const Figure& figure, Box box);
  void perform(const Figure::Gesture& gesture, Point point);
  void show(std::vector<Mark> marks, Box box);

  Controls& ui_;
  Session& session_;
  Screen& screen_;
  std::vector<std::pair<const FigureInfo*, Point>> drawn_;  // in this frame, with their sizes
  std::vector<const FigureInfo*> offered_;                  // in the order of the list
  std::weak_ptr<const Scenario> offered_in_;
  std::string grabbed_;  // the handle being dragged
  Point grip_ = Point::Zero();
  double pressed_at_ = -kInfinity;  // when a figure's button last was
  bool moving_ = false;
};

}  // namespace saddle
