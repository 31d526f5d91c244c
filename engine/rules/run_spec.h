#pragma once

#include <optional>

#include "engine/base/fields.h"

namespace saddle {

struct RuleInfo;

/// The step η at step number t is size/t^decay.
struct StepSchedule {
  double size = 0;
  double decay = 0;

  /// Steps are numbered from 1.
  double at(Step number) const {
    return decay == 0 ? size : size / std::pow(static_cast<double>(number), decay);
  }
};

enum class Descent : std::uint8_t { plain, momentum, rmsprop, adam };
BOOST_DESCRIBE_ENUM(Descent, plain, momentum, rmsprop, adam)

struct OptimizerSpec {
  Descent descent = Descent::plain;
  double momentum = 0;
};

/// Each is named by the key that holds its size.
enum class NoiseForm : std::uint8_t { amplitude, relative, plays };
BOOST_DESCRIBE_ENUM(NoiseForm, amplitude, relative, plays)

struct NoiseSpec {
  NoiseForm form;
  double size;
  Matrix covariance;  ///< Of additive noise at amplitude 1. Empty for the identity.

  bool operator==(const NoiseSpec& other) const {
    return form == other.form && size == other.size &&
           std::ranges::equal(covariance.reshaped(), other.covariance.reshaped());
  }
};

/// What a rule with a guarantee promises: a gap below `accuracy`, after so many steps.
struct Guarantee {
  double accuracy;
  Step steps;
};

/// What a result holds only if the run's `measure` asks for it.
enum class CostlyMeasure : std::uint8_t { rest_points };
inline constexpr std::string_view kMeasureKey = "measure";
inline constexpr std::array<std::string_view, 1> kCostlyMeasureIds{"restPoints"};
inline std::string_view id_of(CostlyMeasure measure) {
  return kCostlyMeasureIds[std::to_underlying(measure)];
}

/// One of a scenario's runs, checked.
struct RunSpec {
  const RuleInfo* rule;
  /// For a flow, the size is the interval between reports. Under a guarantee it is for payoffs of
  /// width 1.
  StepSchedule step;
  OptimizerSpec optimizer;
  bool policy_field = false;
  std::optional<NoiseSpec> noise;
  std::optional<Guarantee> guarantee;
  std::vector<CostlyMeasure> measures;
  /// As it is saved, with its defaults filled in. The rule reads its own options from this.
  Json json;

  bool has_noise(NoiseForm form) const { return noise && noise->form == form; }
  /// Whether it is ẇ = −ξ itself: gradient flow, or the replicator.
  bool is_plain_flow() const;
  /// Whether it moves scores, and so rests wherever the replicator does.
  bool keeps_faces() const;
  /// How long it runs when the scenario has no stop.
  Step default_steps() const { return guarantee ? guarantee->steps : 1000; }
};

}  // namespace saddle
