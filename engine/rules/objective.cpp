#include "engine/rules/objective.h"

namespace saddle {

const Setting& loss_setting() {
  static const Setting setting =
      choice(kLossId, "Loss",
             "Non-saturating: the generator minimises −log D(G(z)). Minimax: it maximises the "
             "discriminator's loss. Least squares: both fit scores to 0 and 1. Wasserstein: the "
             "discriminator widens the gap between mean scores, and needs a penalty.",
             {{"non-saturating", "Non-saturating"},
              {"minimax", "Minimax"},
              {"least-squares", "Least squares"},
              {"wasserstein", "Wasserstein"}});
  return setting;
}

const Setting& own_loss_setting() {
  static const Setting setting = [] {
    Setting own = choice(kLossId, "Loss", "This run's loss, in place of the game's.",
                         {{"game", "The game's"}});
    own.options.append_range(loss_setting().options);
    own.quiet = true;
    return own;
  }();
  return setting;
}

std::optional<GanLoss> loss_in(const Json& settings) {
  const auto& options = loss_setting().options;
  const auto found = std::ranges::find(options, settings.value(kLossId, ""), &Setting::Option::id);
  if (found == options.end()) return std::nullopt;
  return static_cast<GanLoss>(found - options.begin());
}

const Settings& penalty_settings() {
  static const Settings settings{
      choice("kind", "Penalty",
             "Added to the discriminator's loss. With s the slope of D, R1 is (weight/2)·s² at "
             "real points. The "
             "gradient penalty is weight·(s − 1)², between real and generated points.",
             {{"r1", "R1"}, {"gradient", "Gradient penalty"}}),
      mentioned("weight", ratio("weight", "Penalty's weight", "How much the penalty counts.", 0.1,
                                {0, 1e6}, {0.001, 10}))};
  return settings;
}

}  // namespace saddle
