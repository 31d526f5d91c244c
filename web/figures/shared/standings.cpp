#include "web/figures/shared/standings.h"

#include <fmt/format.h>

#include "web/plot/numbers.h"

namespace saddle {
namespace {

std::string certificate_text(const Frame& frame, double epsilon) {
  const auto& [step, steps, range, gap] = *frame.portrayal.certificate;
  const auto total = static_cast<double>(steps);
  const auto taken = static_cast<double>(frame.steps);
  return fmt::format(
      "It starts from I/n. Payoffs in [{}, {}] are scaled into [0, 1], so the step is {}. {} of {} "
      "steps ({:.0f}%). "
      "The time average's scaled gap is {}{} ε = {}.",
      number_text(range.low), number_text(range.high), number_text(step), count_text(taken),
      count_text(total), std::floor(100 * taken / total), number_text(gap),
      frame.ended ? ", as certified, within" : ", and will end within", number_text(epsilon));
}

}  // namespace

std::string standing_text(const Scene& scene, Index run) {
  const Status& status = *scene.runs[run];
  const Frame& frame = scene.frame(run);
  if (!status.error.empty()) return "Stopped: " + status.error;
  if (!status.reported) return "Starting.";
  if (frame.diverged)
    return fmt::format("Diverged at step {}.", count_text(static_cast<double>(frame.steps + 1)));
  if (const auto& guarantee = scene.scenario.runs()[run].guarantee;
      guarantee && frame.portrayal.certificate)
    return certificate_text(frame, guarantee->accuracy);

  using namespace column;
  std::string text;
  for (const auto& [name, label] : {std::pair{kGap, "gap"},
                                    {kRelativeEntropy, "H"},
                                    {kCoupling, "coupling"},
                                    {kFieldNorm, "‖ξ‖"},
                                    {kModes, "modes"},
                                    {kQuality, "quality"},
                                    {kDivergence, "JSD"}}) {
    if (const double value = frame.series.last(name); !std::isnan(value))
      text += fmt::format("{}{} {}", text.empty() ? "" : " · ", label, number_text(value));
  }
  return text;
}

}  // namespace saddle
