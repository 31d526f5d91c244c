#pragma once

#include <deque>

#include "web/render/renderer.h"
#include "web/widgets/painter.h"

namespace saddle {

/// Puts a frame on the canvas: ImGui's lists, with the figures in their places among them. ImGui's
/// own back end would ask for the GL state on each frame, and each answer waits for the GPU.
class Screen {
 public:
  /// Makes the GL objects again, after the context was lost.
  void reconnect();
  /// After the font atlas has been built.
  void load_atlas() const;

  /// Draws marks at this point of the current window's list. Their text is the caller's to paint.
  void add(std::vector<Mark> marks, Point offset);
  /// Ends ImGui's frame, and draws it.
  void show(Colour background);

 private:
  struct Layer {
    std::vector<Mark> marks;
    Point offset;
  };

  Renderer renderer_;
  std::deque<Layer> layers_;
};

}  // namespace saddle
