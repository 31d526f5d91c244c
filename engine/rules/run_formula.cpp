#include "engine/rules/run_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formula/rule_program.h"
#include "engine/math/random.h"
#include "engine/rules/formula_flows.h"
#include "engine/rules/method.h"

namespace saddle {
namespace {

/// The most numbers that a rule's vectors may hold in all.
constexpr double kMaxNumbers = 5e7;

std::shared_ptr<const RuleProgram> built_in_program(std::string_view formula) {
  static std::map<std::string_view, std::shared_ptr<const RuleProgram>> known;
  auto& program = known[formula];
  if (!program)
    program = std::make_shared<RuleProgram>(
        formula, Parameters{{"lambda", 0}, {"gamma", 0}, {"m", 0}, {"T", 0}});
  return program;
}

RuleFormula bound(std::shared_ptr<const RuleProgram> program, std::vector<double> parameters,
                  const Capabilities& can) {
  const bool masks = can.shares && program->source.form != RuleForm::shares;
  return {std::move(program), std::move(parameters), masks};
}

/// A game in which nobody has any reason to move.
class Indifference final : public Game<double> {
 public:
  explicit Indifference(const std::vector<Slice>& players) : Game(players) {}
  void field(In /*w*/, Out xi) override { xi.setZero(); }
  void jacobian_times(In /*v*/, Out out) override { out.setZero(); }
  void jacobian_transpose_times(In /*v*/, Out out) override { out.setZero(); }
};

/// Whether a rule in w moves even where ξ is 0.
bool drifts(const RunSpec& run) {
  Indifference game(slices_of({2, 2}));
  Random random(0, Purpose::search);
  const Vector w = random.normals(4);
  const Vector start = random.normals(4);
  Vector rate(4);
  if (run.rule->make == nullptr) {
    formula_rate(*run.formula, game, start)(w, rate);
  } else {
    const Method<double> method{game, run.rule->make(run, 4), Optimizer<double>(), {1}};
    Matrix memory;
    method.rule->direction(method.late_turn(memory, 1, start), w, rate);
  }
  return (rate.array().abs() > 1e-9).any();
}

/// Tries a flow of shares on seeded shares and payoffs.
class ShareTrial {
 public:
  ShareTrial(const RunSpec& run, const std::vector<Slice>& players)
      : game_(players),
        rate_(formula_share_rate(run, game_, [this](const Vector&, Vector& u) { u = u_; })) {}

  /// With payoffs of this size, and with one share at 0 if any is `absent`.
  Vector rates(double size, std::optional<Index> absent = {}) {
    Vector z = random_.normals(game_.size() + 1).array().exp();
    u_ = size * random_.normals(game_.size());
    if (absent) z[*absent] = kLeastShare;
    Vector rate(z.size());
    rate_(size == 0 ? Vector(z.head(game_.size())) : z, rate);
    return rate.head(game_.size());
  }

 private:
  Indifference game_;
  Random random_{0, Purpose::search};
  Vector u_;
  Integrator::Rate rate_;
};

RuleTraits share_traits(const RunSpec& run, const std::vector<Slice>& players) {
  ShareTrial trial(run, players);
  RuleTraits traits{.perturbed = (trial.rates(0).array().abs() > 1e-9).any(), .keeps_faces = true};
  for (Index k = 0; k < 12; ++k) {
    const double size = std::pow(10.0, k % 3 - 1);
    const Vector rates = trial.rates(size);
    const Slice own = players[k % players.size()];
    if (std::abs(own.of(rates).sum()) > 1e-9 * (size + own.of(rates).cwiseAbs().sum()))
      throw Refusal("",
                    "a player's shares sum to 1, so the entries of dx/dt must sum to 0, as those "
                    "of x*(u - sum(x*u)) do");
    if (own.size == 1) continue;
    const Index absent = own.begin + k % own.size;
    const double outflow = -trial.rates(size, absent)[absent];
    if (outflow > 1e-100)
      throw Refusal(
          "", "a share at 0 would become negative: what leaves a strategy must vanish with its x");
    if (outflow < -1e-100) traits.keeps_faces = false;
  }
  return traits;
}

const RuleInfo* built_in_twin(const RunSpec& run) {
  for (const RuleInfo& rule : rule_catalogue()) {
    if (!rule.formulas[0].empty() &&
        built_in_program(rule.formulas[0])->does_the_same_as(*run.formula->program))
      return &rule;
  }
  return nullptr;
}

RuleTraits traits_of(const RunSpec& run, const RunContext& context) {
  if (const RuleInfo* const twin = built_in_twin(run)) return twin->traits;
  if (run.rule->motion == Motion::protocol) return share_traits(run, context.players);
  return {.perturbed = drifts(run)};
}

}  // namespace

bool tune_formula(RunSpec& run, std::span<const double> parameters) {
  run.formula->parameters.assign_range(parameters);
  return !run.rule->typed || built_in_twin(run) != nullptr ||
         (run.scoring.exploration > 0 || drifts(run)) == run.traits.perturbed;
}

const Setting* formula_setting(const RuleInfo& rule) {
  return rule.settings.empty() ? nullptr : rule.settings.data();
}

void add_own_formula(RunSpec& run, const RunContext& context) {
  const RuleInfo& rule = *run.rule;
  const bool flagged = !rule.formulas[1].empty() && run.json[rule.settings.back().id];
  if (rule.formulas[0].empty()) return;
  const auto program = built_in_program(rule.formulas[flagged ? 1 : 0]);
  std::vector<double> parameters;
  if (!program->parameters.empty()) parameters.push_back(run.json[formula_setting(rule)->id]);
  run.formula = bound(program, parameters, context.can);
}

void add_typed_formula(RunSpec& run, const Node& text, const RunContext& context) {
  const std::string& written = text.text(Formula::kMaxLength);
  text.placing([&] {
    const auto program = std::make_shared<const RuleProgram>(written, context.parameters);
    if (context.can.basis_free && program->basis_fault) throw Refusal(*program->basis_fault);
    const auto vectors = std::ranges::count_if(program->code, [](const auto& one) {
      return one.is_vector && one.act >= RuleProgram::Act::recall;
    });
    if (static_cast<double>(vectors) * static_cast<double>(context.size()) > kMaxNumbers)
      throw Refusal("", fmt::format("its {} vectors would hold over 50 million numbers: shorten "
                                    "it, or shrink the networks",
                                    vectors));
    std::vector<double> parameters;
    for (const std::string& name : program->parameters)
      parameters.push_back(context.parameters.at(name));
    run.formula = bound(program, parameters, context.can);
    run.traits = traits_of(run, context);
  });
}

}  // namespace saddle
