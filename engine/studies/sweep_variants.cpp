#include "engine/studies/sweep_variants.h"

#include "engine/families/smooth/smooth_spec.h"
#include "engine/rules/run_settings.h"

namespace saddle {

Landscape::Landscape(const Scenario& scenario)
    : parameters(scenario.parameters()), zeros(scenario.game().as<SmoothSpec>().losses) {}

Variant::Variant(Scenario read, std::shared_ptr<Landscape> known)
    : scenario(std::move(read)),
      dynamics(scenario.dynamics<FieldDynamics>(scenario.runs()[0])),
      landscape(std::move(known)),
      blueprint(*dynamics,
                landscape ? Blueprint::Gauges::unrest_and_losses : Blueprint::Gauges::unrest) {}

std::shared_ptr<Variant> Variants::read(const SweepPlace& place) {
  std::optional<Scenario> scenario = request_.at(scenario_, place);
  if (!scenario) return nullptr;
  const bool settles = scenario->game().can.losses && !scenario->runs()[0].traits.perturbed;
  if (settles && (!landscape_ || landscape_->parameters != scenario->parameters()))
    landscape_ = std::make_shared<Landscape>(*scenario);
  return std::make_shared<Variant>(std::move(*scenario), settles ? landscape_ : nullptr);
}

Variants::Found Variants::at(const SweepPlace& place) {
  const bool across = request_.x.setting == kStepId;
  const bool up = request_.y && request_.y->setting == kStepId;
  const std::pair line{place.run, across ? place.j : place.i};
  if (const auto known = lines_.find(line); known != lines_.end()) {
    const double size = across ? request_.x.cell(place.i, request_.points)
                               : request_.y->cell(place.j, request_.points);
    return {size >= kStepRange.low && size <= kStepRange.high ? known->second : nullptr, size};
  }
  const std::shared_ptr<Variant> variant = read(place);
  if (!variant) return {};
  const bool is_swept = (across || up) && variant->dynamics->rule().motion == Motion::stepped;
  if (is_swept && variant->blueprint.step) lines_[line] = variant;
  return {variant, variant->dynamics->step().size};
}

}  // namespace saddle
