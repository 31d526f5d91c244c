#include "engine/rules/catalogue.h"

#include "engine/rules/alternating.h"
#include "engine/rules/formula_rule.h"
#include "engine/rules/opponent_aware.h"
#include "engine/rules/rounds.h"
#include "engine/rules/unrolled.h"

namespace saddle {
namespace {

template <class R, class S = double>
std::unique_ptr<Rule<S>> create(const RunSpec& run, Index size) {
  if constexpr (std::is_same_v<R, FormulaRule<S>>) return std::make_unique<R>(*run.formula, size);
  else if constexpr (std::is_constructible_v<R, Index>) return std::make_unique<R>(size);
  else return std::make_unique<R>(run.json.get<typename R::Options>(), size);
}

/// Adds the factories of a rule that works in either precision.
template <template <class> class R>
RuleInfo generic(RuleInfo info) {
  info.make = create<R<double>>;
  info.make_single = create<R<float>, float>;
  return info;
}

/// Adds the factories of a rule that can be compiled, since it has no branch on a value.
template <template <class> class R>
RuleInfo traceable(RuleInfo info) {
  info.make = create<R<double>>;
  info.make_traced = create<R<Traced>, Traced>;
  return info;
}

/// A rule that its formula defines.
RuleInfo written(std::array<std::string_view, 2> formulas, RuleInfo info) {
  info.formulas = formulas;
  return info.is_continuous() ? info : traceable<FormulaRule>(generic<FormulaRule>(info));
}

constexpr std::string_view kDescent = "next w = w - eta*xi";

std::string_view anywhere(const Situation& /*at*/) { return ""; }
std::string_view with_exact_field(const Situation& at) {
  return at.can.sampled ? "is not offered for GANs" : "";
}
std::string_view on_batches(const Situation& at) {
  return at.can.sampled ? "" : "is for GANs only";
}
std::string_view with_opponents(const Situation& at) {
  return at.can.opponents ? "" : "needs several players, not one population";
}
std::string_view with_exact_opponents(const Situation& at) {
  return at.can.sampled ? with_exact_field(at) : with_opponents(at);
}
std::string_view with_losses(const Situation& at) {
  const bool has_losses = at.can.losses || (at.can.shares && at.can.opponents && at.policy_field);
  return has_losses ? "" : "needs a smooth game, or a matrix game with the policy field";
}
std::string_view with_shares(const Situation& at) {
  return at.can.shares ? "" : "is for matrix and population games only";
}
std::string_view in_one_population(const Situation& at) {
  return at.can.shares && !at.can.opponents ? "" : "is for population games only";
}
std::string_view with_one_observable(const Situation& at) {
  return at.can.observable_dimension > 0 ? "" : "needs a quantum game with one observable";
}

/// Algorithm 1 of Jain, Piliouras and Sim: 64·ln(nm)/ε² steps of size ε/8.
RuleInfo with_epsilon_guarantee(RuleInfo info) {
  info.complete = [](RunSpec& run, const Capabilities& can) {
    const double epsilon = run.json["epsilon"];
    const double steps = 64 * std::log(can.observable_dimension) / (epsilon * epsilon);
    run.step.size = epsilon / 8;
    run.guarantee = {epsilon, static_cast<Step>(std::ceil(steps))};
  };
  return info;
}

RuleInfo revision(std::string_view id, std::string_view name, std::string_view help,
                  Protocol (*protocol)(double), RuleTraits traits = {}, Settings settings = {}) {
  return {.id = id,
          .names = {name},
          .help = help,
          .motion = Motion::protocol,
          .objection = with_shares,
          .traits = traits,
          .settings = std::move(settings),
          .protocol = protocol};
}

/// The rules that see a game through its field ξ.
std::vector<RuleInfo> field_rules() {
  using enum Motion;
  return {
      written({"dw/dt = -xi"},
              {"flow",
               {"Gradient flow", "Replicator dynamics", "Quantum replicator", "FTRL flow"},
               "dw/dt = −ξ(w): learning with infinitely small steps.",
               flow,
               with_exact_field,
               {.follows_field = true}}),
      written({kDescent}, {"simultaneous",
                           {"Gradient descent", "MWU", "MMWU", "FTRL"},
                           "w ← w − ηξ: all players step at once.",
                           stepped,
                           anywhere,
                           {.follows_field = true, .plain_descent = true}}),
      traceable<Alternating>(generic<Alternating>(
          {"alternating",
           {"Alternating GD", "Alternating MWU", "Alternating MMWU", "Alternating FTRL"},
           "w ← w − ηξ, one player after another, each seeing the moves before it.",
           stepped,
           with_opponents,
           {.follows_field = true},
           {mentioned("k =", whole("repeats", "First player's steps",
                                   "k: how often the first player (in a GAN, the discriminator) "
                                   "moves in each round.",
                                   1, {1, 100}, {1, 10}))}})),
      written({"next w = w - eta*(2*xi - prev(xi))"},
              {"optimistic",
               {"Optimistic GD", "Optimistic MWU", "Optimistic MMWU", "Optimistic FTRL"},
               "w ← w − η(2ξ − previous ξ): a bet that the field changes as it last did.",
               stepped,
               anywhere,
               {.follows_field = true}}),
      written({"next w = w - eta*xi(w - eta*xi)"}, {"extragradient",
                                                    {"Extragradient GD", "Extragradient MWU",
                                                     "Extragradient MMWU", "Extragradient FTRL"},
                                                    "w ← w − ηξ(w − ηξ): the field one step ahead.",
                                                    stepped,
                                                    anywhere}),
      written(
          {"next w = w - eta*(xi + lambda*AT(xi))",
           "s = sign(dot(xi, JT(xi))*dot(AT(xi), JT(xi))/dot(1, 1) + 0.1)\n"
           "next w = w - eta*(xi + s*lambda*AT(xi))"},
          {"sga",
           {"SGA"},
           "Symplectic gradient adjustment, w ← w − η(ξ + λAᵀξ): bends rotation toward the fixed "
           "point.",
           stepped,
           anywhere,
           {},
           {mentioned("λ =",
                      real("lambda", "Adjustment λ",
                           "The weight of Aᵀξ, where A is the antisymmetric part of the Jacobian.",
                           1, {-1e6, 1e6}, {0, 5})),
            mentioned("aligned", flag("align", "Align the sign of λ",
                                      "Multiplies λ by sign(⟨ξ, Jᵀξ⟩⟨Aᵀξ, Jᵀξ⟩/d + 0.1), to turn "
                                      "away from unstable points."))}}),
      written(
          {"next w = w - eta*(xi + gamma*JT(xi))"},
          {"consensus",
           {"Consensus"},
           "Consensus optimisation, w ← w − η(ξ + γJᵀξ): also descends ‖ξ‖²/2.",
           stepped,
           anywhere,
           {},
           {mentioned("γ =", real("gamma", "Weight γ", "The weight of Jᵀξ, the gradient of ‖ξ‖²/2.",
                                  1, {-1e6, 1e6}, {0, 5}))}}),
      traceable<Lola>({.id = "lola",
                       .names = {"LOLA"},
                       .help = "Learning with opponent-learning awareness: each player shapes the "
                               "others' next step.",
                       .motion = stepped,
                       .objection = with_losses}),
      traceable<Sos>(
          {.id = "sos",
           .names = {"SOS"},
           .help = "Stable opponent shaping: as much of LOLA as keeps the game's fixed points.",
           .motion = stepped,
           .objection = with_losses}),
      {.id = "cgd",
       .names = {"CGD"},
       .help = "Competitive gradient descent, w ← w − η(I + ηJ₀)⁻¹ξ, where J₀ couples the players.",
       .motion = stepped,
       .objection = with_exact_opponents,
       .make = create<Cgd>},
      generic<Unrolled>(
          {.id = "unrolled",
           .names = {"Unrolled"},
           .help = "The generator differentiates through K simulated steps of the discriminator.",
           .motion = stepped,
           .objection = on_batches,
           .settings = {mentioned(
               "K =", whole("depth", "Unrolled steps K",
                            "How many steps of the discriminator the generator looks ahead.", 5,
                            {1, 20}, {1, 10}))},
           .uses_own_curvature = true}),
      with_epsilon_guarantee(written(
          {kDescent},
          {"algorithm-1",
           {"Algorithm 1"},
           "MMWU from I/n with step ε/8, on payoffs scaled into [0, 1]. After 64·ln(nm)/ε² steps "
           "the "
           "time average is an ε-equilibrium.",
           certified,
           with_one_observable,
           {.plain_descent = true},
           {mentioned("ε =",
                      ratio("epsilon", "Accuracy ε",
                            "The gap that is guaranteed, as a share of the range of payoffs.", 0.1,
                            {1e-4, 1}, {0.005, 1}))}})),
  };
}

/// The rules that move shares in reply to payoffs.
std::vector<RuleInfo> share_rules() {
  return {
      written({"dx/dt = x*(u - sum(x*u)) + m*(1/sum(1) - x)"},
              revision("mutation", "Replicator with mutation", "dx/dt = x(u − x·u) + m(1/n − x).",
                       nullptr, {.perturbed = true},
                       {mentioned("m =",
                                  ratio("mutation", "Mutation m",
                                        "The rate at which players switch to a strategy at random.",
                                        0.05, {1e-9, 1e6}, {0.001, 1}))})),
      written(
          {"dx/dt = softmax(u/T) - x"},
          revision(
              "logit", "Logit", "dx/dt = softmax(u/T) − x: a noisy best response.", nullptr,
              {.unit_speed = true, .perturbed = true},
              {mentioned("T =",
                         ratio("temperature", "Temperature T",
                               "Near 0 this is the best response; when large, a choice at random.",
                               0.1, {1e-9, 1e12}, {0.01, 10}))})),
      revision("smith", "Smith",
               "Players switch to each better strategy at a rate equal to its advantage.", smith),
      written(
          {"excess = max(u - sum(x*u), 0)\ndx/dt = excess - x*sum(excess)"},
          revision("bnn", "BNN",
                   "Brown–von Neumann–Nash: dx/dt = e − x·Σe, with e = max(u − x·u, 0).", nullptr)),
      revision("projection", "Projection",
               "dx/dt is the payoff vector u, projected to stay in the simplex.", projection),
      revision("best-response", "Best response",
               "dx/dt = (best reply) − x. Tied replies share evenly.", best_response,
               {.unit_speed = true, .jumps_at_rest = true}),
      {.id = "fictitious-play",
       .names = {"Fictitious play"},
       .help = "Each round, best-reply to the average of past play, which is what is shown. Tied "
               "replies share evenly.",
       .motion = Motion::rounds,
       .objection = with_shares,
       .traits = {.unit_speed = true, .plays_replies = true},
       .make = create<FictitiousPlay>,
       .protocol = best_response},
      {.id = "regret-matching",
       .names = {"Regret matching"},
       .help = "Each round, play in proportion to positive regret. With no regret, play as before.",
       .motion = Motion::rounds,
       .objection = with_shares,
       .settings = {flag("plus", "Plus",
                         "RM+: a regret below 0 is forgotten, so a strategy "
                         "comes back as soon as it is good.")},
       .make = create<RegretMatching>},
  };
}

RuleInfo moran() {
  return {
      .id = "moran",
      .names = {"Moran process"},
      .help =
          "In each step one individual, chosen by fitness, replaces one chosen at random. N "
          "steps take one unit of time.",
      .motion = Motion::births,
      .objection = in_one_population,
      .traits = {.unit_speed = true},
      .settings = {mentioned("N =", whole("size", "Individuals N", "The size of the population.",
                                          100, {2, 1e6}, {10, 1e6})),
                   mentioned("β =", real("intensity", "Intensity β",
                                         "How much payoffs count. At 0 there is only drift.", 1,
                                         {0, 1e6}, {0, 2})),
                   rarely(choice(
                       "fitness", "Fitness",
                       "exp(βu), or 1 − β + βu, where u is the mean payoff against the others.",
                       {{"exponential", "Exponential"}, {"linear", "Linear"}})),
                   mentioned("μ =", real("mutation", "Mutation μ",
                                         "The chance that a child's strategy is drawn at random.",
                                         0, {0, 1}, {0, 0.2}))},
      .complete = [](RunSpec& run, const Capabilities& /*can*/) {
        const MoranSpec& spec = run.moran.emplace(run.json.get<MoranSpec>());
        run.step.size = 1 / static_cast<double>(spec.size);
        run.traits.perturbed = spec.mutation > 0;
        run.traits.keeps_faces = spec.mutation == 0;
      }};
}

RuleInfo typed(Motion motion, std::string_view (*objection)(const Situation&)) {
  return written({}, {.id = "typed",
                      .names = {"Typed rule"},
                      .help = "Your own rule, as a formula for next w, dw/dt or dx/dt.",
                      .motion = motion,
                      .objection = objection,
                      .typed = true});
}

const RuleInfo& rule_named(std::string_view id) {
  return *std::ranges::find(rule_catalogue(), id, &RuleInfo::id);
}

}  // namespace

std::string_view RuleInfo::name(const Situation& situation) const {
  const int form = situation.regularised                             ? 3
                   : situation.can.basis_free                        ? 2
                   : situation.can.shares && !situation.policy_field ? 1
                                                                     : 0;
  return names[form].empty() ? names[0] : names[form];
}

std::span<const RuleInfo> rule_catalogue() {
  static const std::vector<RuleInfo> catalogue = [] {
    std::vector<RuleInfo> all = field_rules();
    all.append_range(share_rules());
    all.push_back(moran());
    all.push_back(typed(Motion::stepped, anywhere));
    return all;
  }();
  return catalogue;
}

const RuleInfo& typed_rule(std::string_view formula) {
  static const RuleInfo flow = typed(Motion::flow, with_exact_field);
  static const RuleInfo shares = typed(Motion::protocol, with_shares);
  const RuleForm form = form_of(formula);
  return form == RuleForm::step ? rule_named("typed") : form == RuleForm::flow ? flow : shares;
}

const RuleInfo& infinite_population_rule() {
  static const RuleInfo rule = [] {
    RuleInfo flow = moran();
    flow.motion = Motion::protocol;
    return flow;
  }();
  return rule;
}

const RuleInfo& flow_rule() { return rule_named("flow"); }
const RuleInfo& simultaneous_rule() { return rule_named("simultaneous"); }
const RuleInfo& alternating_rule() { return rule_named("alternating"); }

}  // namespace saddle
