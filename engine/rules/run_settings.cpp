#include "engine/rules/run_settings.h"

namespace saddle {
namespace {

Setting optimizer_setting(const Capabilities& can) {
  Setting setting = choice(
      "optimizer", "Optimiser",
      "What is done to the rule's direction g before the step. Momentum: m ← βm + g. RMSProp and "
      "Adam divide by a running size of g.",
      {{"plain", "Plain"}, {"momentum", "Momentum"}, {"rmsprop", "RMSProp"}, {"adam", "Adam"}});
  // The last two act on each coordinate, so in a quantum game they would depend on the basis.
  if (can.basis_free) setting.options.resize(2);
  setting.rare = !can.sampled;
  return setting;
}

Settings stepped_settings(const Capabilities& can, Descent descent) {
  Settings settings{
      rarely(real(kDecayId, "Step decay", "The step at round t is η/t^decay.", 0, {0, 10}, {0, 1})),
      optimizer_setting(can)};
  if (descent == Descent::momentum || descent == Descent::adam) {
    settings.push_back(real("momentum", "Momentum β",
                            "The share of the last direction that is kept. It may be negative.",
                            0.9, {-0.999, 0.999}, {-0.95, 0.95}));
    settings.back().mention = "β =";
    settings.back().rare = !can.sampled;
  }
  return settings;
}

}  // namespace

Settings run_settings(const RuleInfo& rule, const Capabilities& can, Descent descent) {
  Settings settings;
  if (rule.is_continuous()) {
    settings.push_back(
        rarely(ratio(kStepId, "Reported every",
                     "The time between reported points. The orbit does not depend on it.", 0.01,
                     kStepRange, {0.001, 1})));
  } else if (rule.motion == Motion::rounds) {
    settings.push_back(
        rarely(ratio(kStepId, "Time for a round",
                     "How long a round takes on the clock. Play does not depend on it.", 0.1,
                     kStepRange, {0.001, 1})));
  } else if (rule.motion == Motion::stepped) {
    const bool gan = can.sampled;
    settings.push_back(
        ratio(kStepId, "Step η", "The learning rate. A run's time is the sum of its steps.",
              gan ? 0.001 : 0.1, kStepRange, gan ? Interval{1e-5, 0.1} : Interval{0.001, 2}));
  }
  if (!settings.empty()) settings[0].mention = "η =";
  settings.append_range(rule.settings);
  if (can.shares && (rule.motion == Motion::flow || rule.motion == Motion::stepped)) {
    settings.push_back(rarely(
        choice("field", "Field",
               "Scores follow the payoffs u themselves, or the softmax policy gradient x(u − x·u).",
               {{"payoff", "Payoffs"}, {"policy", "Policy gradient"}})));
  }
  if (rule.motion == Motion::stepped) settings.append_range(stepped_settings(can, descent));
  return settings;
}

const Setting& noise_setting(NoiseForm form) {
  static const std::array settings{
      mentioned("noise =", real("amplitude", "Amplitude",
                                "Gaussian noise on ξ, with this times the root of the covariance "
                                "(the identity, unless one is given).",
                                1, {0, 1e6}, {0, 3})),
      mentioned("noise =", real("relative", "Relative size s",
                                "Noise s·z·w on each entry of ξ, with z standard normal.", 1,
                                {0, 1e6}, {0, 3})),
      whole("plays", "Plays in a batch", "REINFORCE: ξ is estimated from this many sampled plays.",
            16, {1, 10'000}, {1, 256})};
  return settings[std::to_underlying(form)];
}

Settings noise_settings(const Situation& situation) {
  const Capabilities& can = situation.can;
  Settings settings;
  if (!can.sampled && !can.basis_free) settings.push_back(noise_setting(NoiseForm::amplitude));
  if (!can.scores) settings.push_back(noise_setting(NoiseForm::relative));
  if (situation.policy_field) settings.push_back(noise_setting(NoiseForm::plays));
  return settings;
}

}  // namespace saddle
