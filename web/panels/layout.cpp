#include "web/panels/layout.h"

#include <algorithm>

#include "engine/families/columns.h"

namespace saddle {
namespace {

constexpr float kGap = 8;
constexpr float kLeastFigureHeight = 180;
constexpr float kLeastFiguresWidth = 320;

/// Divides a box into equal parts, side by side or one above another.
std::vector<Box> divided(Box box, std::size_t count, bool side_by_side) {
  const float part = (box.size()[side_by_side ? 0 : 1] + kGap) / static_cast<float>(count);
  std::vector<Box> parts;
  for (std::size_t i = 0; i < count; ++i) {
    parts.push_back(side_by_side ? box.cut_left(part).inset(0, 0, kGap, 0)
                                 : box.cut_top(part).inset(0, 0, 0, kGap));
  }
  return parts;
}

}  // namespace

// A laptop has controls, figures and notes side by side. A tablet's notes share the controls' card.
// On a phone that card lies under the figures, and holds the small ones too.
Layout::Layout(Point screen, const Contents& contents, const std::string& tab) {
  main = {Point::Zero(), screen};
  header = main.cut_top(50);
  transport = main.cut_bottom(50);
  main = main.inset(kGap, 0, kGap, 0);
  const bool roomy = screen.x() >= 700 && screen.y() >= 560;

  // A panel widens for its tables, a little by itself and further when asked.
  const auto panel_width = [&](float usual) {
    const float most =
        contents.enlarged ? screen.x() - kLeastFiguresWidth : std::min(0.34F * screen.x(), 520.0F);
    return std::round(std::max(usual, std::min(contents.table_width, most))) + kGap;
  };

  if (screen.x() >= 1180 && roomy) {
    const float side = std::round(std::clamp(0.2F * screen.x(), 272.0F, 330.0F));
    if (contents.game || contents.learning || contents.sliders > 0)
      panel = sheet = main.cut_left(panel_width(side)).inset(0, 0, kGap, 0);
    if (main.width() >= side + 1.5F * kLeastFiguresWidth)
      pane = main.cut_right(side + kGap).inset(kGap, 0, 0, 0);
  } else {
    const bool upright = screen.x() < 900 && screen.y() > screen.x();
    const float share = contents.enlarged ? 0.76F : roomy ? 0.34F : 0.48F;
    sheet = upright ? main.cut_bottom(std::round(main.height() * share)).inset(0, kGap, 0, 0)
                    : main.cut_left(panel_width(std::min(296.0F, 0.45F * screen.x()) - kGap))
                          .inset(0, 0, kGap, 0);
    fill_sheet(contents, !roomy && contents.small_figures > 0, tab);
  }
  if (contents.small_figures == 0 || contents.enlarged) return;
  if (roomy) {
    const float height = std::round(std::clamp(0.34F * main.height(), 180.0F, 320.0F));
    small = divided(main.cut_bottom(height).inset(0, kGap, 0, 0), contents.small_figures, true);
  } else if (contents.lesson && content != "charts") {
    crowd_figures(contents.small_figures);
  }
}

void Layout::fill_sheet(const Contents& contents, bool charts_apart, const std::string& tab) {
  if (charts_apart) tab_ids.emplace_back("charts");
  if (contents.game) tab_ids.emplace_back("game");
  if (contents.learning) tab_ids.emplace_back("learning");
  tab_ids.emplace_back("notes");
  content = std::ranges::contains(tab_ids, tab) ? tab : tab_ids.front();
  panel = sheet;
  if (tab_ids.size() == 1) tab_ids.clear();
  else tabs = panel.cut_top(40).inset(5, 5, 5, 3);
  if (content != "notes") return;
  pane = panel;
  if (contents.sliders == 0) {
    panel = {};
    return;
  }
  // The notes keep three fifths of the height. The strip of sliders ends halfway through one, to
  // show that it scrolls.
  const float room = std::max(std::floor(0.4F * pane.height() / kStripRow), 1.0F);
  const auto sliders = static_cast<float>(contents.sliders);
  panel =
      pane.cut_bottom(sliders <= room ? sliders * kStripRow + 14 : (room + 0.5F) * kStripRow + 10);
}

// On a phone the figures stand in two columns. Where they would be too low to read, the small ones
// take turns in the second.
void Layout::crowd_figures(std::size_t count) {
  const std::vector<Box> columns = divided(main, 2, true);
  const bool two_rows = count > 1 && main.height() >= 2 * kLeastFigureHeight + kGap;
  main = columns[0];
  small = divided(columns[1], two_rows ? 2 : 1, false);
  if (two_rows && count == 3) {
    const std::vector<Box> left = divided(main, 2, false);
    main = left[0];
    small.insert(small.begin() + 1, left[1]);
  }
  if (small.size() < count) pager = small.back().cut_bottom(36).inset(0, 4, 0, 0);
}

}  // namespace saddle
