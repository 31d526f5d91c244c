#pragma once

#include "engine/families/game_spec.h"
#include "engine/families/gan/gan_model.h"
#include "engine/families/gan/gan_settings.h"

namespace saddle {

inline constexpr std::string_view kAxesKey = "axes";
inline constexpr Index kMaxCentres = 100;
inline constexpr Index kMaxPoints = 10'000;

/// The key of the data's list of centres or points. Empty if its shape places them.
inline std::string_view list_key_of(DataShape shape) {
  return shape == DataShape::points ? "points" : shape == DataShape::mixture ? "centres" : "";
}
inline Index most_listed(DataShape shape) {
  return shape == DataShape::points ? kMaxPoints : shape == DataShape::mixture ? kMaxCentres : 0;
}

/// A generator and a discriminator that learn points in the plane.
class GanSpec final : public GameSpec, public GanModel {
 public:
  GanSpec(const Node& node, std::uint64_t seed);

  DataShape shape;
  std::array<std::string, 2> axes{"x", "y"};  ///< The names of the data's two quantities.

  std::string_view list_key() const { return list_key_of(shape); }
  GanLoss loss_of(const RunSpec& run) const { return run.objective.loss.value_or(loss); }

  Start read_start(const Node& node, const Parameters& parameters,
                   std::uint64_t seed) const override;
  Json default_run() const override;
  std::unique_ptr<Dynamics> dynamics(const RunSpec& run,
                                     const Conditions& conditions) const override;

 private:
  Json read_data(const Node& node);
};

}  // namespace saddle
