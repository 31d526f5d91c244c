#include "web/ui/layout.h"

namespace saddle {

// A laptop has controls, figures and notes side by side. A tablet's notes share the controls' card.
// On a phone that card lies under the main figure, and holds the small figures too.
Layout::Layout(Point screen, std::size_t small_figures, bool has_controls, const std::string& tab) {
  constexpr float gap = 8;
  Box rest{Point::Zero(), screen};
  header = rest.cut_top(50);
  transport = rest.cut_bottom(50);
  rest = rest.inset(gap, 0, gap, 0);
  const bool stacked = screen.x() < 900 && screen.y() > screen.x();
  const bool small_on_show = small_figures > 0 && screen.x() >= 700 && screen.y() >= 560;

  if (screen.x() >= 1180 && screen.y() >= 560) {
    const float side = std::round(std::clamp(0.2F * screen.x(), 272.0F, 330.0F));
    pane = rest.cut_right(side + gap).inset(gap, 0, 0, 0);
    if (has_controls) panel = sheet = rest.cut_left(side + gap).inset(0, 0, gap, 0);
  } else {
    if (!small_on_show && small_figures > 0) tab_ids.emplace_back("charts");
    if (has_controls) tab_ids.append_range(std::array{"game", "learning"});
    tab_ids.emplace_back("notes");
    content = std::ranges::contains(tab_ids, tab) ? tab : tab_ids.front();
    sheet = stacked ? rest.cut_bottom(std::round(rest.height() * (small_on_show ? 0.34F : 0.45F)))
                          .inset(0, gap, 0, 0)
                    : rest.cut_left(std::min(296.0F, 0.45F * screen.x())).inset(0, 0, gap, 0);
    panel = sheet;
    tabs = panel.cut_top(40).inset(5, 5, 5, 3);
    if (content == "notes") pane = panel;
  }

  if (small_on_show) {
    Box row = rest.cut_bottom(std::round(std::clamp(0.34F * rest.height(), 180.0F, 320.0F)))
                  .inset(0, gap, -gap, 0);
    const float width = row.width() / static_cast<float>(small_figures);
    for (std::size_t i = 0; i < small_figures; ++i)
      small.push_back(row.cut_left(width).inset(0, 0, gap, 0));
  }
  main = rest;
}

}  // namespace saddle
