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

bool is_chosen(const Json& written, std::string_view id, std::string_view option) {
  return written.contains(id) && written[id] == option;
}

Settings optimizer_settings(const Capabilities& can, const Json& written) {
  Settings settings{optimizer_setting(can)};
  if (is_chosen(written, "optimizer", "momentum") || is_chosen(written, "optimizer", "adam")) {
    settings.push_back(real("momentum", "Momentum β",
                            "The share of the last direction that is kept. It may be negative.",
                            0.9, {-0.999, 0.999}, {-0.95, 0.95}));
    settings.back().mention = "β =";
    settings.back().rare = !can.sampled;
  }
  return settings;
}

Settings scoring_settings(const Json& written) {
  Settings settings{quietly(choice(
      "regularizer", "Regulariser",
      "The strategy maximises ⟨w, x⟩ − Σθ(x). Entropy, θ = x log x, gives the softmax. Euclidean, "
      "θ = x²/2, projects the scores. Tsallis has θ = (x − x^q)/(q(1 − q)).",
      {{"entropy", "Entropy"}, {"euclidean", "Euclidean"}, {"tsallis", "Tsallis"}}))};
  if (is_chosen(written, "regularizer", "tsallis")) {
    settings.push_back(rarely(
        mentioned("q =", real("q", "Tsallis q", "At 1 it is entropy, and at 2 it is Euclidean.",
                              0.5, {0.01, 2}, {0.1, 2}))));
  }
  settings.push_back(quietly(mentioned(
      "T =", real(kExplorationId, "Exploration T",
                  "Adds T·w to ξ, which draws scores back to 0. With entropy this is Boltzmann "
                  "Q-learning, which rests at the quantal response equilibria.",
                  0, {0, 1e12}, {0, 1}))));
  return settings;
}

}  // namespace

Settings run_settings(const RuleInfo& rule, const Capabilities& can, const Json& written) {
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
  if (can.shares && rule.moves_w()) {
    settings.push_back(rarely(
        choice("field", "Field",
               "Scores follow the payoffs u themselves, or the softmax policy gradient x(u − x·u).",
               {{"payoff", "Payoffs"}, {"policy", "Policy gradient"}})));
  }
  if (rule.motion == Motion::stepped) {
    settings.push_back(rarely(
        real(kDecayId, "Step decay", "The step at round t is η/t^decay.", 0, {0, 10}, {0, 1})));
    settings.append_range(optimizer_settings(can, written));
  }
  if (can.sampled) settings.push_back(own_loss_setting());
  if (can.scores && rule.moves_w()) settings.append_range(scoring_settings(written));
  return settings;
}

Settings player_settings(const RuleInfo& rule, const Capabilities& can, const Json& run,
                         const Json& player) {
  Settings settings{
      quietly(ratio(kRateId, "Rate", "Multiplies this player's step, or its speed in a flow.", 1,
                    {0, 1e6}, {0.1, 10}))};
  if (rule.motion != Motion::stepped) return settings;
  const auto inherit = [&](const Settings& some) {
    for (const Setting& setting : some)
      settings.emplace_back(setting).fallback = run.value(setting.id, setting.fallback);
  };
  if (run["rule"] == rule.id) inherit(rule.settings);
  else settings.append_range(rule.settings);
  inherit(optimizer_settings(can, player.contains("optimizer") ? player : run));
  return settings;
}

void refuse_idle_keys(const Node& written, const Settings& settings) {
  const auto has = [&](std::string_view id) {
    return std::ranges::contains(settings, id, &Setting::id);
  };
  if (written.has("q") && has("regularizer") && !has("q"))
    written["q"].refuse(R"(it needs "regularizer": "tsallis")");
  if (written.has("momentum") && has("optimizer") && !has("momentum"))
    written["momentum"].refuse(R"(it needs "optimizer": "momentum" or "adam")");
}

Scoring scoring_of(const Json& run) {
  const bool euclidean = is_chosen(run, "regularizer", "euclidean");
  return {{euclidean ? Regularizer::kEuclidean : run.value("q", 1.0)},
          run.value(kExplorationId, 0.0)};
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
