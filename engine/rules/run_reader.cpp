#include "engine/rules/run_reader.h"

#include <fmt/format.h>

#include "engine/formula/cells.h"
#include "engine/formula/formula.h"
#include "engine/math/decompositions.h"
#include "engine/rules/changes.h"
#include "engine/rules/penalty_reader.h"
#include "engine/rules/player_reader.h"
#include "engine/rules/run_formula.h"

namespace saddle {
namespace {

Matrix read_covariance(const Node& node, Index size) {
  Matrix covariance = read_constant_rows(node, size, size);
  const double margin = 1e-12 * covariance.cwiseAbs().maxCoeff();
  if ((covariance - covariance.transpose()).cwiseAbs().maxCoeff() > margin ||
      symmetric_eigenvalues(covariance)[0] < -margin)
    node.refuse("a covariance is symmetric, with no negative eigenvalue");
  return covariance;
}

const char* objection_to_noise(NoiseForm form) {
  switch (form) {
    case NoiseForm::amplitude: return "a GAN takes relative noise only";
    case NoiseForm::relative: return "relative noise means nothing on scores";
    case NoiseForm::plays:
      return "sampled plays need a matrix or population game with the policy field";
  }
  std::unreachable();
}

/// Also writes the noise with its defaults `filled` in.
NoiseSpec read_noise(const Node& node, const Situation& situation, Index size, Json& filled) {
  if (situation.can.basis_free)
    node.refuse("noise is not offered in quantum games, where it would depend on the basis");
  node.expect_keys({"covariance", "amplitude", "relative", "plays"});
  using enum NoiseForm;
  const NoiseForm form = node.has(name_of(relative)) ? relative
                         : node.has(name_of(plays))  ? plays
                                                     : amplitude;
  const Setting& setting = noise_setting(form);
  if (!std::ranges::contains(noise_settings(situation), setting.id, &Setting::id))
    node.refuse(objection_to_noise(form));
  filled = read_settings(node, {setting}, form == amplitude ? Words{"covariance"} : Words{});
  NoiseSpec noise{form, filled[setting.id]};
  if (node.has("covariance"))
    filled["covariance"] = to_rows(noise.covariance = read_covariance(node["covariance"], size));
  return noise;
}

std::vector<CostlyMeasure> read_costly_measures(const Node& list, const RunSpec& run,
                                                const RunContext& context) {
  std::vector<CostlyMeasure> measures;
  for (Index i = 0, count = list.expect_list(0, kCostlyMeasureIds.size(), "names"); i < count;
       ++i) {
    measures.push_back(static_cast<CostlyMeasure>(
        list.at(i).one_of({kCostlyMeasureIds.begin(), kCostlyMeasureIds.end()})));
    if (const std::string why = objection_to(measures.back(), run, context); !why.empty())
      list.at(i).refuse(why);
  }
  return measures;
}

/// The keys that are not settings.
Words other_keys(const RuleInfo& rule) {
  Words keys{"rule", kMeasureKey, kLabelKey, kPlayersKey, kPenaltyKey, kChangesKey};
  if (rule.motion == Motion::stepped) keys.emplace_back("noise");
  if (rule.typed) keys.push_back(kFormulaKey);
  return keys;
}

void add_scoring(RunSpec& run, const Node& node) {
  run.scoring = scoring_of(run.json);
  if (run.policy_field && !run.scoring.regularizer.is_entropy())
    node["regularizer"].refuse("the policy field is that of the softmax, so it needs entropy");
  run.traits.plain_descent &= run.scoring.is_plain();
  run.traits.perturbed |= run.scoring.exploration > 0;
}

}  // namespace

const RuleInfo& read_rule(const Node& run) {
  Words ids;
  for (const RuleInfo& rule : rule_catalogue()) ids.push_back(rule.id);
  const RuleInfo& rule = rule_catalogue()[run["rule"].one_of(ids)];
  return rule.typed && run.has(kFormulaKey) ? typed_rule(run[kFormulaKey].text(Formula::kMaxLength))
                                            : rule;
}

std::string objection_to(CostlyMeasure measure, const RunSpec& run, const RunContext& context) {
  const Capabilities& can = context.can;
  switch (measure) {
    case CostlyMeasure::rest_points:
      return can.lists_rests()
                 ? ""
                 : "rest points are found in matrix, population and smooth games only";
    case CostlyMeasure::lyapunov:
      if (can.sampled) return "a Lyapunov exponent is not measured in GANs";
      if (run.next) return "a run that changes on the way has no one Lyapunov exponent";
      if (run.rule->motion != Motion::rounds && !run.moran) return "";
      return fmt::format("\"{}\" moves in jumps, so it has no Lyapunov exponent", run.rule->id);
    case CostlyMeasure::joint_play:
      return can.shares && context.players.size() == 2
                 ? ""
                 : "joint play is measured in matrix games of two players only";
  }
  std::unreachable();
}

Settings settings_of_written(const Node& run, const Capabilities& can) {
  return run_settings(read_rule(run), can, run.json());
}

RunSpec read_run(const Node& node, const RunContext& context) {
  const Capabilities& can = context.can;
  const RuleInfo& rule = read_rule(node);
  const Situation situation{can, node.json().value("field", Json()) == "policy"};
  if (const std::string_view why = rule.objection(situation); !why.empty()) {
    if (rule.typed) node[kFormulaKey].refuse(fmt::format("a flow of this kind {}", why));
    node["rule"].refuse(fmt::format("\"{}\" {}", rule.id, why));
  }

  Json json = run_json(rule);
  if (rule.typed) json[kFormulaKey] = node[kFormulaKey].json();
  const Settings settings = settings_of_written(node, can);
  refuse_idle_keys(node, settings);
  json.update(read_settings(node, settings, other_keys(rule)));
  RunSpec run{.rule = &rule,
              .step = {json.value(kStepId, 0.0), json.value(kDecayId, 0.0)},
              .policy_field = situation.policy_field,
              .traits = rule.traits};
  if (node.has(kLabelKey)) json[kLabelKey] = run.label = node[kLabelKey].text(kMaxLabel);
  if (rule.motion == Motion::stepped)
    run.optimizer = {json["optimizer"], json.value("momentum", 0.0)};
  if (node.has("noise"))
    run.noise = read_noise(node["noise"], situation, context.size(), json["noise"]);
  run.json = std::move(json);
  if (rule.typed) add_typed_formula(run, node[kFormulaKey], context);
  else add_own_formula(run, context);
  if (rule.complete != nullptr) rule.complete(run, can);
  add_scoring(run, node);
  if (node.has(kPlayersKey)) add_players(run, node[kPlayersKey], context);
  run.objective.loss = loss_in(run.json);
  if (node.has(kPenaltyKey)) add_penalty(run, node[kPenaltyKey], can);
  if (node.has(kChangesKey)) add_changes(run, node[kChangesKey], context);
  if (node.has(kMeasureKey)) {
    run.measures = read_costly_measures(node[kMeasureKey], run, context);
    run.json[kMeasureKey] = node[kMeasureKey].json();
  }
  return run;
}

Json run_json(const RuleInfo& rule, std::optional<double> step) {
  Json json{{"rule", rule.id}};
  if (step) json[kStepId] = *step;
  return json;
}

Json run_json(const RuleInfo& rule, Descent descent) {
  return {{"rule", rule.id}, {"optimizer", descent}};
}

}  // namespace saddle
