#pragma once

#include "web/panels/form.h"
#include "web/panels/layout.h"
#include "web/panels/pane.h"
#include "web/panels/tiles.h"

namespace saddle {

/// The whole canvas. The page feeds it input and replies, and asks for frames.
class App {
 public:
  /// A GL context must be current.
  App(int cores, Host host);

  Session& session() { return session_; }

  /// Makes the GL objects again, after the context was lost.
  void reconnect() { screen_.reconnect(); }
  /// Sizes are in CSS pixels. Returns the seconds after which another frame should follow, with
  /// nothing else happening: infinity if none should.
  double frame(Point size, float pixel_ratio, bool dark, double seconds);

  void move_pointer(Point at, bool touch) const;
  /// Zooms the figure under the pointer, by notches of a wheel.
  void zoom(double notches) { tiles_.zoom += notches; }
  const GestureMap& gestures() { return controls_.gestures(); }
  /// Does what the page's keys, dialogs and pane ask. Some commands have an answer. May throw a
  /// Refusal.
  Json command(const std::string& name, const Json& argument);

 private:
  void prepare(Point size, float pixel_ratio, double seconds);
  void compose(const Scene& scene);
  void figures(const Scene& scene, const Layout& layout,
               const std::vector<const FigureInfo*>& shown);
  void sheet(const Scene& scene, const Layout& layout, const std::vector<const FigureInfo*>& shown);
  void announce(const Theme& theme);
  void follow_opening();
  void move_focus(const std::string& name);
  void cancel_gesture();
  Json print_at_clock(const Json& options);
  void pause_at(double moment);
  void change_lesson(const std::string& change, const Json& value);

  Session session_;
  Controls controls_;
  Screen screen_;
  Tiles tiles_{controls_, session_, screen_};
  Pane pane_{session_};
  FormMemory memory_;
  int openings_ = 0;
  float table_width_ = 0;
  std::string tab_;
  std::size_t turn_ = 0;  // of the small figures, where they take turns
  bool typing_in_dialog_ = false;
  float zoom_ = 1;
  Announcer<ControlsShown> announce_controls_;
  Announcer<LookChanged> announce_look_;
  Announcer<FloatingBoxes> announce_floating_;
};

}  // namespace saddle
