#include <fmt/format.h>

#include "engine/families/gan/gan_settings.h"
#include "engine/rules/run_settings.h"
#include "engine/scenario/view.h"
#include "tests/generated.h"
#include "web/figures/catalogue.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

std::string values_text(const Setting& setting) {
  if (setting.type == Setting::Type::flag) return "true or false";
  std::string text;
  for (const auto& option : setting.options)
    text += fmt::format("{}`{}`", text.empty() ? "" : ", ", option.id);
  return text.empty() ? fmt::format("{} to {}", number_text(setting.allowed.low),
                                    number_text(setting.allowed.high))
                      : text;
}

std::string settings_table(const Settings& settings) {
  std::string text =
      settings.empty() ? "" : "| key | default | values | meaning |\n| --- | --- | --- | --- |\n";
  for (const Setting& setting : settings) {
    const std::string fallback = setting.fallback.is_number() ? number_text(setting.fallback, 6)
                                                              : "`" + setting.fallback.dump() + "`";
    text += fmt::format("| `{}` | {} | {} | {} |\n", setting.id, fallback, values_text(setting),
                        setting.help);
  }
  return text + (settings.empty() ? "" : "\n");
}

// One game of each kind, in the order of kKindIds.
constexpr std::array kExamples{
    R"("dims": [2, 2], "observable": "ZZ")", R"("payoffs": [[[0]], [[0]]])", R"("payoffs": [[0]])",
    R"("players": [{"variables": ["x"], "loss": "x*y"}, {"variables": ["y"], "loss": "-x*y"}])",
    R"("latent": 2)"};

Capabilities capabilities_of(Kind kind) {
  const auto index = std::to_underlying(kind);
  return scenario_of(
             fmt::format(R"("game": {{"kind": "{}", {}}})", kKindIds[index], kExamples.at(index)))
      .game()
      .can;
}

Settings matrix_settings(const RuleInfo& rule) {
  return run_settings(rule, capabilities_of(Kind::matrix),
                      {{"optimizer", "adam"}, {"regularizer", "tsallis"}});
}

Words kinds_for(const RuleInfo& rule) {
  Words kinds;
  for (std::size_t kind = 0; kind < kKindIds.size(); ++kind) {
    if (rule.objection({capabilities_of(static_cast<Kind>(kind)), true}).empty())
      kinds.emplace_back(kKindIds[kind]);
  }
  return kinds;
}

std::string rules_text() {
  std::string text;
  for (const RuleInfo& rule : rule_catalogue()) {
    std::string kinds;
    for (const auto kind : kinds_for(rule))
      kinds += fmt::format("{}{}", kinds.empty() ? "" : ", ", kind);
    text += fmt::format("### `{}`\n\n{} Games: {}.\n\n{}", rule.id, rule.help, kinds,
                        settings_table(rule.settings));
  }
  return text;
}

std::string reference_page() {
  const RuleInfo& in_rounds =
      *std::ranges::find(rule_catalogue(), Motion::rounds, &RuleInfo::motion);
  Settings noise = noise_settings({capabilities_of(Kind::smooth), true});
  std::string figures = "| id | title | shows |\n| --- | --- | --- |\n";
  for (const FigureInfo& figure : figure_catalogue())
    figures += fmt::format("| `{}` | {} | {} |\n", figure.id, figure.title, figure.help);
  return "# Settings, rules and figures\n\nThis page is written from the engine's own tables by "
         "`make reference`. "
         "[Scenarios](scenario.md) says where each key goes.\n\n## Rules\n\n" +
         rules_text() +
         "## Keys of a run\n\nEvery stepped rule takes these. A GAN's step defaults to 0.001, and "
         "`field` is for matrix and population games. `regularizer`, `q` and `exploration` are for "
         "those and quantum games.\n\n" +
         settings_table(matrix_settings(simultaneous_rule())) + "Flows take:\n\n" +
         settings_table(matrix_settings(flow_rule())) +
         "`fictitious-play` and `regret-matching` take:\n\n" +
         settings_table(matrix_settings(in_rounds)) +
         "Each of `players` takes this, and under a stepped rule its own `rule` with that rule's "
         "keys, `optimizer` and `momentum`:\n\n" +
         settings_table(player_settings(flow_rule(), {}, {}, {})) + "`noise` holds one of:\n\n" +
         settings_table(noise) + "## Keys of a GAN\n\n" + settings_table(gan_settings()) +
         "In `data`:\n\n" + settings_table(data_settings(DataShape::grid)) +
         "In `generator` and `discriminator`:\n\n" + settings_table(network_settings()) +
         "A GAN's run also takes:\n\n" + settings_table({own_loss_setting()}) +
         "And in its `penalty`:\n\n" + settings_table(penalty_settings()) +
         "## Keys of the view\n\n" + settings_table(view_settings()) + "In `sweep`:\n\n" +
         settings_table(sweep_settings(false)) + "And for a GAN:\n\n" +
         settings_table(sweep_settings(true)) + "## Figures\n\n" + figures;
}

TEST(Reference, MatchesTheTables) { expect_generated("docs/settings.md", reference_page()); }

void expect_among(const Words& present, const std::string& released) {
  std::istringstream ids(released);
  for (std::string id; ids >> id;) EXPECT_TRUE(std::ranges::contains(present, id)) << id;
}

Words ids_of(const auto& records) {
  Words ids;
  for (const auto& record : records) ids.push_back(record.id);
  return ids;
}

// The module's tests and the benchmarks try every rule and figure in this list.
TEST(Reference, TheScriptsCatalogueIsTheEngines) {
  Json rules = Json::array();
  for (const RuleInfo& rule : rule_catalogue())
    rules.push_back({{"rule", rule.id}, {"kinds", kinds_for(rule)}});
  expect_generated("tests/module/catalogue.json",
                   Json{{"rules", rules}, {"figures", ids_of(figure_catalogue())}}.dump(2) + "\n");
}

/// Each key, and the values that it offers.
Words words_of(const Settings& settings) {
  Words words = ids_of(settings);
  for (const Setting& setting : settings) words.append_range(ids_of(setting.options));
  return words;
}

// Links in slides and course pages hold these. Add to the lists; never take from them.
TEST(Reference, ReleasedIdsRemain) {
  expect_among(ids_of(rule_catalogue()),
               "flow simultaneous alternating optimistic extragradient sga consensus lola sos cgd "
               "unrolled algorithm-1 mutation logit smith bnn projection best-response "
               "fictitious-play regret-matching typed moran");
  Words keys;
  for (const RuleInfo& rule : rule_catalogue()) keys.append_range(words_of(matrix_settings(rule)));
  expect_among(keys,
               "step decay optimizer momentum field repeats lambda align gamma depth epsilon "
               "temperature mutation plain rmsprop adam payoff policy regularizer entropy "
               "euclidean tsallis q exploration plus size intensity fitness exponential linear");
  expect_among(words_of(noise_settings({capabilities_of(Kind::smooth), true})),
               "amplitude relative plays");
  expect_among(words_of(gan_settings()),
               "loss latent batch non-saturating minimax least-squares wasserstein");
  expect_among(words_of(data_settings(DataShape::grid)),
               "shape modes spread grid ring mixture points");
  expect_among(words_of(network_settings()), "layers width activation relu tanh");
  expect_among(words_of(view_settings()),
               "at speed turn tilt zoom focus step particles streamlines shading contours within "
               "paths seeds seconds presenting none basins conserved losses trials crossings "
               "banded residual coordinate");
  expect_among(words_of(sweep_settings(false)), "points cutoff");
  expect_among(words_of(sweep_settings(true)), "trainings");
  expect_among(words_of(penalty_settings()), "kind weight r1 gradient");
  expect_among(
      ids_of(figure_catalogue()),
      "bloch density-matrices portrait strategies relative-entropy gap payoffs averages "
      "regret entropy-shares entropy-change entropy-rate flow-limit eigenvalues cloud "
      "volume returns spectrum purity entropy plane field-norm decomposition multipliers "
      "variables losses space ensemble mean-square convergence map bifurcation covariance "
      "growth samples modes quality gan-losses density discriminator warp film seeds coupling "
      "joint-play coarse-gap lyapunov lyapunov-map section paths spread fixation stationary "
      "one-step training-sweep training-map");
}

}  // namespace
}  // namespace saddle
