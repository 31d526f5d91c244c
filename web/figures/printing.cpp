#include "web/figures/printing.h"

#include <fmt/format.h>

#include "engine/scenario/view_edits.h"
#include "web/plot/drawing.h"
#include "web/plot/svg.h"

namespace saddle {
namespace {

/// The file must reopen as it looks: at this moment, and with an analysis that was revealed.
std::string scenario_as_shown(const Scene& scene) {
  Json scenario = scene.scenario.json();
  set_view(scenario, &ViewSpec::at, scene.clock);
  std::vector<Part> hidden = scene.view().hidden;
  if (!scene.concealed && std::erase(hidden, Part::analysis) > 0)
    set_view(scenario, &ViewSpec::hidden, hidden);
  return scenario.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace

std::string export_svg(const Scene& scene, const FigureInfo& info) {
  const Point size = kPrintedSize;
  const Point corner(14, 38);
  const std::string& name = scene.scenario.title();
  const std::string title =
      name.empty() ? std::string(info.title) : fmt::format("{}: {}", name, info.title);
  const std::string moment = scene.scenario.counts_steps() ? "step " + count_text(scene.clock)
                                                           : "t = " + number_text(scene.clock, 5);
  const std::vector<Mark> headings{
      Label{fitted(title, size.x() - 140, TextStyle::strong),
            {18, 20},
            kLeftAligned,
            scene.theme.ink,
            TextStyle::strong},
      Label{moment, {size.x() - 18, 20}, kRightAligned, scene.theme.muted, TextStyle::body}};
  return svg_of({size, scene.theme.card, title, scenario_as_shown(scene), headings, corner},
                info.build(scene, size - corner - Point(14, 12)));
}

std::string thumbnail_svg(const Scene& scene, const FigureInfo& info) {
  return wordless_svg(info.build(scene, {360, 240}), scene.theme.card);
}

}  // namespace saddle
