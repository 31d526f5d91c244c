#pragma once

#include <span>

#include "web/figures/shared/finding_text.h"
#include "web/figures/shared/scene.h"

namespace saddle {

/// The question that a figure answers, by which the list of them is grouped.
enum class Asks : std::uint8_t { where, settles, earns, conserves, chaos, chance, settings };
std::string_view question_text(Asks question);

struct FigureInfo {
  std::string_view id;
  Asks question;
  std::string_view title;
  std::string_view help;
  bool (*applies)(const Scenario&);
  FigureBuilder* build;
  /// The settings of the view that this figure heeds, or the groups of them.
  std::vector<std::string_view> settings;
};

std::span<const FigureInfo> figure_catalogue();
std::vector<const FigureInfo*> figures_for(const Scenario& scenario);
/// The main figure and the three small ones: those that the view names, then the usual ones.
std::vector<const FigureInfo*> shown_figures(const Scenario& scenario);
/// The figure with this id. Refuses one that the scenario cannot show.
const FigureInfo& named_figure(const Scenario& scenario, const Node& id);
/// Refuses an id in the view that no figure has. That of another game's figure passes, since an
/// edit of the game leaves it behind.
void check_figure_ids(const Scenario& scenario);

/// What the analysis found, in words. Nothing while it is concealed.
Sections findings_text(const Scene& scene);

}  // namespace saddle
