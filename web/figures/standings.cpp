#include <format>

#include "web/figures/findings.h"
#include "web/figures/text.h"

namespace saddle {
namespace {

std::string certificate_text(const Json& head, double epsilon) {
  const Json& certificate = head["certificate"];
  const double total = certificate["steps"];
  return std::format(
      "Payoffs in [{}, {}] are scaled into [0, 1], so the step is {}. {} of {} steps ({:.0f}%). "
      "The time average's scaled gap is {}{} ε = {}.",
      number_text(certificate["payoffRange"][0]), number_text(certificate["payoffRange"][1]),
      number_text(certificate["step"]), count_text(head["steps"]), count_text(total),
      std::floor(100 * head["steps"].get<double>() / total), number_text(certificate["scaledGap"]),
      head["ended"] ? ", as certified, within" : ", and will end within", number_text(epsilon));
}

std::string standing_text(const Scene& scene, Index run) {
  const Json& head = scene.runs[run]->head;
  if (head.contains("error")) return "Stopped: " + head["error"].get<std::string>();
  if (!head.contains("steps")) return "Starting.";
  if (head["diverged"])
    return std::format("Diverged at step {}.", count_text(head["steps"].get<double>() + 1));
  if (head.contains("certificate") && scene.scenario.runs()[run].contains("epsilon"))
    return certificate_text(head, scene.scenario.runs()[run]["epsilon"]);

  const Table series = scene.runs[run]->table("series");
  std::string text;
  for (const auto& [column, label] : {std::pair{"gap", "gap"},
                                      {"relativeEntropy", "H"},
                                      {"fieldNorm", "‖ξ‖"},
                                      {"modes", "modes"},
                                      {"quality", "quality"}}) {
    if (const double value = series.last(column); !std::isnan(value))
      text += std::format("{}{} {}", text.empty() ? "" : " · ", label, number_text(value));
  }
  return text;
}

}  // namespace

Json standings_text(const Scene& scene) {
  Json standings = Json::array();
  for (Index run = 0; run < scene.count(); ++run) {
    standings.push_back({{"name", run_name(scene.scenario, run)},
                         {"colour", colour_text(scene.theme.series(run))},
                         {"text", standing_text(scene, run)}});
  }
  return standings;
}

}  // namespace saddle
