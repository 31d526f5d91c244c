#pragma once

#include <optional>

#include "engine/base/fields.h"
#include "engine/base/setting.h"

namespace saddle {

enum class GanLoss : std::uint8_t { non_saturating, minimax, least_squares, wasserstein };

enum class PenaltyKind : std::uint8_t { r1, gradient };
BOOST_DESCRIBE_ENUM(PenaltyKind, r1, gradient)

/// A term of the discriminator's loss that limits its slope ‖∇ₓD‖.
struct Penalty {
  PenaltyKind kind;
  double weight;
};
BOOST_DESCRIBE_STRUCT(Penalty, (), (kind, weight))

/// What a run of a GAN minimises, where that is not the game's own loss alone.
struct Objective {
  std::optional<GanLoss> loss;
  std::optional<Penalty> penalty;
};

inline constexpr std::string_view kLossId = "loss";
inline constexpr std::string_view kPenaltyKey = "penalty";

/// A game's. Its options are in the order of `GanLoss`.
const Setting& loss_setting();
/// A run's, whose default is the game's.
const Setting& own_loss_setting();
/// The loss that a checked game or run names, if it names one.
std::optional<GanLoss> loss_in(const Json& settings);
/// The kind, and then the weight.
const Settings& penalty_settings();

}  // namespace saddle
