#include "engine/rules/catalogue.h"

#include "engine/rules/adjustments.h"
#include "engine/rules/first_order.h"
#include "engine/rules/opponent_aware.h"
#include "engine/rules/repeated_play.h"
#include "engine/rules/unrolled.h"

namespace saddle {
namespace {

template <class R, class S = double>
std::unique_ptr<Rule<S>> create(const Json& run, Index size) {
  return std::make_unique<R>(run, size);
}

std::string_view anywhere(const Situation& /*situation*/) { return ""; }
std::string_view not_in_gans(const Situation& at) {
  return at.kind == Kind::gan ? "is not offered for GANs" : "";
}
std::string_view in_gans(const Situation& at) {
  return at.kind == Kind::gan ? "" : "is for GANs only";
}
std::string_view with_opponents(const Situation& at) {
  return at.kind == Kind::population ? "needs several players, not one population" : "";
}
std::string_view with_small_opponents(const Situation& at) {
  return at.kind == Kind::gan ? not_in_gans(at) : with_opponents(at);
}
std::string_view with_losses(const Situation& at) {
  const bool has_losses = at.kind == Kind::smooth || (at.kind == Kind::matrix && at.policy_field);
  return has_losses ? "" : "needs a smooth game, or a matrix game with the policy field";
}
std::string_view in_tables(const Situation& at) {
  return is_classical(at.kind) ? "" : "is for matrix and population games only";
}
std::string_view in_quantum_duels(const Situation& at) {
  return at.kind == Kind::quantum && at.one_observable ? ""
                                                       : "needs a quantum game with one observable";
}

RuleInfo revision(std::string_view id, std::string_view name, std::string_view help,
                  decltype(RuleInfo::protocol) make, Settings settings = {}) {
  return {.id = id,
          .names = {name},
          .help = help,
          .motion = Motion::protocol,
          .objection = in_tables,
          .settings = std::move(settings),
          .protocol = make};
}

/// Adds the factories of a rule that works in either precision.
template <template <class> class R>
RuleInfo generic(RuleInfo info) {
  info.make = create<R<double>>;
  info.make_single = create<R<float>, float>;
  return info;
}

std::vector<RuleInfo> build_catalogue() {
  using enum Motion;
  return {
      {"flow",
       {"Gradient flow", "Replicator dynamics", "Quantum replicator"},
       "dw/dt = −ξ(w): learning with infinitely small steps.",
       flow,
       not_in_gans},
      generic<Simultaneous>({"simultaneous",
                             {"Gradient descent", "MWU", "MMWU"},
                             "w ← w − ηξ: all players step at once.",
                             stepped,
                             anywhere}),
      generic<Alternating>(
          {"alternating",
           {"Alternating GD", "Alternating MWU", "Alternating MMWU"},
           "w ← w − ηξ, one player after another, each seeing the moves before it.",
           stepped,
           with_opponents,
           {whole(
               "repeats", "First player's steps",
               "k: how often the first player (in a GAN, the discriminator) moves in each round.",
               1, {1, 100}, {1, 10})}}),
      generic<Optimistic>(
          {"optimistic",
           {"Optimistic GD", "Optimistic MWU", "Optimistic MMWU"},
           "w ← w − η(2ξ − previous ξ): a bet that the field changes as it last did.",
           stepped,
           anywhere}),
      generic<Extragradient>({"extragradient",
                              {"Extragradient GD", "Extragradient MWU", "Extragradient MMWU"},
                              "w ← w − ηξ(w − ηξ): the field one step ahead.",
                              stepped,
                              anywhere}),
      generic<Sga>({"sga",
                    {"SGA"},
                    "Symplectic gradient adjustment, w ← w − η(ξ + λAᵀξ): bends rotation toward "
                    "the fixed point.",
                    stepped,
                    anywhere,
                    {real("lambda", "Adjustment λ",
                          "The weight of Aᵀξ, where A is the antisymmetric part of the Jacobian.",
                          1, {-1e6, 1e6}, {0, 5}),
                     flag("align", "Align the sign of λ",
                          "Multiplies λ by sign(⟨ξ, Jᵀξ⟩⟨Aᵀξ, Jᵀξ⟩/d + 0.1), to turn away from "
                          "unstable points.")}}),
      generic<Consensus>({"consensus",
                          {"Consensus"},
                          "Consensus optimisation, w ← w − η(ξ + γJᵀξ): also descends ‖ξ‖²/2.",
                          stepped,
                          anywhere,
                          {real("gamma", "Weight γ", "The weight of Jᵀξ, the gradient of ‖ξ‖²/2.",
                                1, {-1e6, 1e6}, {0, 5})}}),
      {"lola",
       {"LOLA"},
       "Learning with opponent-learning awareness: each player shapes the others' next step.",
       stepped,
       with_losses,
       {},
       create<Shaping>},
      {"sos",
       {"SOS"},
       "Stable opponent shaping: as much of LOLA as keeps the game's fixed points.",
       stepped,
       with_losses,
       {},
       create<Shaping>},
      {"cgd",
       {"CGD"},
       "Competitive gradient descent, w ← w − η(I + ηJ₀)⁻¹ξ, where J₀ couples the players.",
       stepped,
       with_small_opponents,
       {},
       create<Cgd>},
      generic<Unrolled>(
          {"unrolled",
           {"Unrolled"},
           "The generator differentiates through K simulated steps of the discriminator.",
           stepped,
           in_gans,
           {whole("depth", "Unrolled steps K",
                  "How many steps of the discriminator the generator looks ahead.", 5, {1, 20},
                  {1, 10})}}),
      {"algorithm-1",
       {"Algorithm 1"},
       "MMWU from I/n with step ε/8, on payoffs scaled into [0, 1]. After 64·ln(nm)/ε² steps the "
       "time average is an ε-equilibrium.",
       certified,
       in_quantum_duels,
       {ratio("epsilon", "Accuracy ε",
              "The gap that is guaranteed, as a share of the range of payoffs.", 0.1, {1e-4, 1},
              {0.005, 1})},
       create<Simultaneous<double>>},
      revision("mutation", "Replicator with mutation", "dx/dt = x(u − x·u) + m(1/n − x).",
               replicator,
               {ratio("mutation", "Mutation m",
                      "The rate at which players switch to a strategy at random.", 0.05,
                      {1e-9, 1e6}, {0.001, 1})}),
      revision("logit", "Logit", "dx/dt = softmax(u/T) − x: a noisy best response.", logit,
               {ratio("temperature", "Temperature T",
                      "Near 0 this is the best response; when large, a choice at random.", 0.1,
                      {1e-9, 1e12}, {0.01, 10})}),
      revision("smith", "Smith",
               "Players switch to each better strategy at a rate equal to its advantage.", smith),
      revision("bnn", "BNN", "Brown–von Neumann–Nash: dx/dt = e − x·Σe, with e = max(u − x·u, 0).",
               brown_von_neumann_nash),
      revision("projection", "Projection",
               "dx/dt is the payoff vector u, projected to stay in the simplex.", projection),
      revision("best-response", "Best response",
               "dx/dt = (best reply) − x. Tied replies share evenly.", best_response),
      {"fictitious-play",
       {"Fictitious play"},
       "Each round, best-reply to the average of past play, which is what is shown. Tied replies "
       "share evenly.",
       rounds,
       in_tables,
       {},
       create<FictitiousPlay>},
      {"regret-matching",
       {"Regret matching"},
       "Each round, play in proportion to positive regret. With no regret, play as before.",
       rounds,
       in_tables,
       {},
       create<RegretMatching>},
  };
}

}  // namespace

std::string_view RuleInfo::name(const Situation& situation) const {
  const int form = situation.kind == Kind::quantum                           ? 2
                   : is_classical(situation.kind) && !situation.policy_field ? 1
                                                                             : 0;
  return names[form].empty() ? names[0] : names[form];
}

std::span<const RuleInfo> rule_catalogue() {
  static const std::vector<RuleInfo> catalogue = build_catalogue();
  return catalogue;
}

const RuleInfo& rule_of(const Json& run) {
  return *std::ranges::find(rule_catalogue(), run["rule"].get_ref<const std::string&>(),
                            &RuleInfo::id);
}

}  // namespace saddle
