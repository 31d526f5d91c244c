#include "engine/scenario/runs.h"

#include <format>

namespace saddle {
namespace {

constexpr Interval kStepRange{1e-30, 1e30};

Setting optimizer_setting(Kind kind) {
  Setting setting = choice(
      "optimizer", "Optimiser",
      "What is done to the rule's direction g before the step. Momentum: m ← βm + g. RMSProp and "
      "Adam divide by a running size of g.",
      {{"plain", "Plain"}, {"momentum", "Momentum"}, {"rmsprop", "RMSProp"}, {"adam", "Adam"}});
  // The last two act on each coordinate, so in a quantum game they would depend on the basis.
  if (kind == Kind::quantum) setting.options.resize(2);
  setting.rare = kind != Kind::gan;
  return setting;
}

Settings stepped_settings(Kind kind, const Json& run) {
  Settings settings{
      rarely(real("decay", "Step decay", "The step at round t is η/t^decay.", 0, {0, 10}, {0, 1})),
      optimizer_setting(kind)};
  const Json optimizer = run.contains("optimizer") ? run["optimizer"] : Json();
  if (optimizer == "momentum" || optimizer == "adam") {
    settings.push_back(real("momentum", "Momentum β",
                            "The share of the last direction that is kept. It may be negative.",
                            0.9, {-0.999, 0.999}, {-0.95, 0.95}));
    settings.back().rare = kind != Kind::gan;
  }
  return settings;
}

Json read_noise(const Node& node, const GameSpec& game, const Situation& situation) {
  if (game.kind == Kind::quantum)
    node.refuse("noise is not offered in quantum games, where it would depend on the basis");
  node.expect_keys({"covariance", "amplitude", "relative", "plays"});
  const std::string_view form = node.has("relative") ? "relative"
                                : node.has("plays")  ? "plays"
                                                     : "amplitude";
  const Settings allowed = noise_settings(situation);
  const auto setting = std::ranges::find(allowed, form, &Setting::id);
  if (setting == allowed.end()) {
    node.refuse(form == "relative" ? "relative noise means nothing on scores"
                : form == "plays"
                    ? "sampled plays need a matrix or population game with the policy field"
                    : "a GAN takes relative noise only");
  }
  Json noise = read_settings(node, {*setting}, form == "amplitude" ? Words{"covariance"} : Words{});
  if (!node.has("covariance")) return noise;
  const Matrix covariance = node["covariance"].constant_rows(game.size(), game.size(), {});
  const double margin = 1e-12 * covariance.cwiseAbs().maxCoeff();
  if ((covariance - covariance.transpose()).cwiseAbs().maxCoeff() > margin ||
      symmetric_eigenvalues(covariance)[0] < -margin) {
    node["covariance"].refuse("a covariance is symmetric, with no negative eigenvalue");
  }
  noise["covariance"] = to_rows(covariance);
  return noise;
}

}  // namespace

Situation situation_of(const GameSpec& game, const Json& run) {
  return {game.kind, run.contains("field") && run["field"] == "policy",
          game.json.contains("observable")};
}

Settings run_settings(const RuleInfo& rule, Kind kind, const Json& run) {
  Settings settings;
  if (rule.is_continuous()) {
    settings.push_back(
        rarely(ratio("step", "Reported every",
                     "The time between reported points. The orbit does not depend on it.", 0.01,
                     kStepRange, {0.001, 1})));
  } else if (rule.motion == Motion::rounds) {
    settings.push_back(
        rarely(ratio("step", "Time for a round",
                     "How long a round takes on the clock. Play does not depend on it.", 0.1,
                     kStepRange, {0.001, 1})));
  } else if (rule.motion == Motion::stepped) {
    const bool gan = kind == Kind::gan;
    settings.push_back(
        ratio("step", "Step η", "The learning rate. A run's time is the sum of its steps.",
              gan ? 0.001 : 0.1, kStepRange, gan ? Interval{1e-5, 0.1} : Interval{0.001, 2}));
  }
  settings.append_range(rule.settings);
  if (is_classical(kind) && (rule.motion == Motion::flow || rule.motion == Motion::stepped)) {
    settings.push_back(rarely(
        choice("field", "Field",
               "Scores follow the payoffs u themselves, or the softmax policy gradient x(u − x·u).",
               {{"payoff", "Payoffs"}, {"policy", "Policy gradient"}})));
  }
  if (rule.motion == Motion::stepped) settings.append_range(stepped_settings(kind, run));
  return settings;
}

Settings noise_settings(const Situation& situation) {
  Settings settings;
  if (situation.kind == Kind::smooth || is_classical(situation.kind)) {
    settings.push_back(real("amplitude", "Amplitude",
                            "Gaussian noise on ξ, with this times the root of the covariance (the "
                            "identity, unless one is given).",
                            1, {0, 1e6}, {0, 3}));
  }
  if (!is_strategic(situation.kind)) {
    settings.push_back(real("relative", "Relative size s",
                            "Noise s·z·w on each entry of ξ, with z standard normal.", 1, {0, 1e6},
                            {0, 3}));
  }
  if (situation.policy_field) {
    settings.push_back(whole("plays", "Plays in a batch",
                             "REINFORCE: ξ is estimated from this many sampled plays.", 16,
                             {1, 10'000}, {1, 256}));
  }
  return settings;
}

Json read_run(const Node& node, const GameSpec& game) {
  Words ids;
  for (const RuleInfo& rule : rule_catalogue()) ids.push_back(rule.id);
  const RuleInfo& rule = rule_catalogue()[node["rule"].one_of(ids)];
  const Situation situation = situation_of(game, node.json());
  if (const std::string_view why = rule.objection(situation); !why.empty()) {
    node["rule"].refuse(std::format("\"{}\" {}", rule.id, why));
  }
  Json run{{"rule", rule.id}};
  run.update(
      read_settings(node, run_settings(rule, game.kind, node.json()),
                    rule.motion == Motion::stepped ? Words{"rule", "noise"} : Words{"rule"}));
  if (node.has("noise")) run["noise"] = read_noise(node["noise"], game, situation);
  return run;
}

Json default_runs(const GameSpec& game) {
  Json run{{"rule", game.kind == Kind::gan ? "simultaneous" : "flow"}};
  if (game.kind == Kind::gan) run["optimizer"] = "rmsprop";
  if (is_classical(game.kind)) {
    // Time runs in proportion to the payoffs, which in a file may be of any size.
    const double decades = std::trunc(std::log10(game.strategic().tensors()->width()));
    run["step"] = three_digits(0.01 / std::pow(10.0, std::max(decades, -20.0)));
  }
  return Json::array({run});
}

}  // namespace saddle
