#include "web/widgets/screen.h"

namespace saddle {

void Screen::reconnect() {
  renderer_ = Renderer();
  load_atlas();
}

void Screen::load_atlas() const {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  renderer_.set_atlas(pixels, width, height);
}

void Screen::add(std::vector<Mark> marks, Point offset) {
  ImGui::GetWindowDrawList()->AddCallback([](const ImDrawList*, const ImDrawCmd*) {},
                                          &layers_.emplace_back(std::move(marks), offset));
}

void Screen::show(Colour background) {
  ImGui::Render();
  const ImDrawData& frame = *ImGui::GetDrawData();
  renderer_.clear(from_im(frame.DisplaySize), frame.FramebufferScale.x, background);
  for (const ImDrawList* list : frame.CmdLists) {
    renderer_.load_controls(std::as_bytes(std::span(list->VtxBuffer)), list->IdxBuffer);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const auto [left, top, right, bottom] = command.ClipRect;
      const Box clip{{left, top}, {right, bottom}};
      if (const auto* layer = static_cast<const Layer*>(command.UserCallbackData))
        renderer_.draw_marks(layer->marks, layer->offset, clip);
      else renderer_.draw_controls(command.IdxOffset, command.IdxOffset + command.ElemCount, clip);
    }
  }
  layers_.clear();
}

}  // namespace saddle
