#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/scenario/run_edits.h"
#include "engine/simulation/costly_measures.h"
#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {
namespace {

const std::string kSpiral =
    R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2/2 + 2xy"}, {"variables": ["y"], "loss": "y^2/2 - 2xy"}]})";
const std::string kCurved =
    R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^4/4 + 0.3sin(xy) + xy"},
    {"variables": ["y"], "loss": "y^2/5 - xy"}]}, "start": [[1], [-0.5]])";
const std::string kTwoByThree =
    R"("game": {"kind": "matrix", "payoffs": [[[1, -2, 0.5], [0, 1, -1]], [[-1, 1, 0], [0.5, -1, 2]]]},
    "start": [[0.7, 0.3], [0.2, 0.3, 0.5]])";
const std::string kTwoQubits =
    R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "XX + 0.7*YY + 0.4*ZZ - 0.3*XI"},
    "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]])";
const std::string kTinyGan =
    R"("game": {"kind": "gan", "generator": {"layers": 1, "width": 4}, "discriminator": {"layers": 1, "width": 4}, "batch": 4, "latent": 2})";

Scenario typed(const std::string& game, const std::string& formula, Step steps = 1,
               Json run = Json::object()) {
  run.update({{"rule", "typed"}, {"formula", formula}});
  return scenario_of(
      fmt::format(R"({}, "parameters": {{"k": 0.5}}, "runs": [{}], "stop": {{"steps": {}}})", game,
                  to_text(run), steps));
}

/// Where the only run ends, as strategies or variables.
Vector end_of(const Scenario& scenario) {
  const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
  const auto process = dynamics->process();
  while (process->steps() < dynamics->final_step() && !process->diverged())
    process->advance(dynamics->final_step(), 1000);
  return dynamics->game().strategies(process->position());
}

// From (1, 1), where ξ = (3, −1) and J = [1 2; −2 1], with η = 0.1. Worked out on paper.
TEST(TypedRules, TakeTheStepsOfTheirFormulas) {
  for (const auto& [steps, formula, x, y] :
       std::vector<std::tuple<int, std::string, double, double>>{
           {1, "next w = w - eta*J(xi)", 0.9, 1.7},
           {1, "next w = w - η(Sξ + kAξ)", 0.8, 1.4},
           {1, "w ← w - eta*J^T xi", 0.5, 0.5},
           {1, "next w = w/2 + dot(xi, w)*norm(w)^2", 4.5, 4.5},
           {1, "next w = w - eta*sign(xi)", 0.9, 1.1},
           {1, "next w = w - xi/||xi||^2", 0.7, 1.1},
           {1, "a = xi(2w); next w = a + J(w)", 9, -3},
           {2, "m = k*prev(m, 0) + xi\nnext w = w - eta*m", 0.26, 1.18},
           {2, "w_{t+1} = w_t - η(2ξ_t - ξ_{t-1})", 0.42, 1.06},
           {3, "next w = prev(prev(w)) + t", 4, 4},
           {3, "a = prev(b, 0) + 1; b = 2a; next w = w0*a", 7, 7},
           {1, "next w = w  # and then\n  - eta*xi", 0.7, 1.1}}) {
    EXPECT_LT((end_of(typed(kSpiral, formula, steps)) - Eigen::Vector2d(x, y)).norm(), 1e-12)
        << formula;
  }
}

TEST(TypedRules, AFlowMayUseTheTime) {
  // w = w0·exp(−t²/2), and the time is 1.
  const Vector w = end_of(typed(kSpiral, "dw/dt = -t*w", 100));
  EXPECT_LT((w.array() - std::exp(-0.5)).abs().maxCoeff(), 1e-9);
}

TEST(TypedRules, EditingABuiltInRuleAsAFormulaKeepsItsNumbers) {
  int compared = 0;
  for (const std::string& game : {kCurved, kTwoByThree, kTwoQubits, kTinyGan}) {
    const Scenario bare =
        scenario_of(game + R"(, "parameters": {"lambda": 7}, "stop": {"steps": 12})");
    for (const RuleInfo& rule : rule_catalogue()) {
      if (rule.formulas[0].empty() || rule.complete != nullptr ||
          !rule.objection({bare.game().can}).empty())
        continue;
      for (const bool varied : {false, true}) {
        Json run{{"rule", rule.id}};
        if (varied && !rule.is_continuous()) run["optimizer"] = "momentum";
        if (varied && !rule.formulas[1].empty()) run["align"] = true;
        const Scenario before = bare.with({{"runs", {run}}});
        Edit edit(before);
        set_rule(edit, 0, "typed");
        const Scenario after(edit.json);
        ASSERT_TRUE(after.runs()[0].rule->typed);
        const auto series = [](const Scenario& scenario) {
          const std::string csv = run_to_csv(scenario, 12);
          return csv.substr(csv.rfind(scenario.runs()[0].rule->id) +
                            scenario.runs()[0].rule->id.size());
        };
        EXPECT_EQ(series(after), series(before)) << to_text(run) << game;
        ++compared;
      }
    }
  }
  EXPECT_EQ(compared, 2 * (6 + 9 + 6 + 5));
}

TEST(TypedRules, PointAtAMistakeWithAdviceThatFits) {
  for (const auto& [game, formula, at, advice] : std::vector<std::array<std::string, 4>>{
           {kSpiral, "g = xi\nnext w = w - eta*grad", "grad", "line 2: the name \"grad\""},
           {kSpiral, "next w = xi + w(t-1)", "w(", "a time or a product"},
           {kSpiral, "next w = w - eta*xi (1 + k)", "xi", "xi*("},
           {kSpiral, "next w = w - (eta J(w))*xi", "*", "as in J(xi)"},
           {kTwoByThree, "dx/dt = x*(u - x·u)", "·", "inner product"},
           {kTwoByThree, "dx/dt = x*(u - x^T u)", "^", "inner product"},
           {kSpiral, "next w = w - eta*J^2 xi", "J", "J(J(xi))"},
           {kSpiral, "next w = w - eta*(2*xi - xi_prev)", "xi_prev", "write prev(xi)"},
           {kSpiral, "g = xi", "g", "must begin with next w ="},
           {kSpiral, "m = prev(m) + xi; next w = w - m", "m) ", "write prev(m, 0)"},
           {kSpiral, "t = 2; next w = w", "t = ", "already means something"},
           {kSpiral, "g = 1; g = 2; next w = w", "g = 2", "defined twice"},
           {kSpiral, "dw/dt = -eta*xi", "eta", "a flow has no step"},
           {kSpiral, "dw/dt = prev(xi)", "prev", "no last step"},
           {kTwoByThree, "dx/dt = xi", "xi", "has the payoffs u"},
           {kTwoByThree, "next w = w + u", "u", "dx/dt"},
           {kTwoQubits, "next w = w - eta*xi/sqrt(xi^2)", "^", "basis"},
           {kTwoQubits, "next w = w + 1", "+", "basis"}}) {
    try {
      typed(game, formula);
      ADD_FAILURE() << formula;
    } catch (const Refusal& refusal) {
      EXPECT_EQ(refusal.place, "runs[0].formula");
      EXPECT_EQ(refusal.offset, formula.find(at)) << formula;
      EXPECT_TRUE(mentions(refusal.cause, advice));
    }
  }
  EXPECT_TRUE(mentions(refusal_of([] { typed(kTwoByThree, "dx/dt = x*u"); }), "must sum to 0"));
  EXPECT_TRUE(
      mentions(refusal_of([] { typed(kTwoByThree, "dx/dt = u - sum(u)/sum(1)"); }), "negative"));
  EXPECT_TRUE(mentions(refusal_of([] { typed(kTinyGan, "dw/dt = -xi"); }), "GANs"));
  EXPECT_EQ(refusal_of([] {
              typed(kTwoQubits, "s = prev(s, 0) + dot(xi, xi); next w = w - eta*xi/sqrt(s)");
            }),
            "");
}

TEST(TypedRules, AreRefusedPastTheirLimits) {
  const auto nested = [](const std::string& call, int depth) {
    std::string text = "w";
    for (int k = 0; k < depth; ++k) text = fmt::format("{}({})", call, text);
    return "next w = " + text;
  };
  EXPECT_TRUE(mentions(refusal_of([&] { typed(kSpiral, nested("prev", 9)); }), "at most 8"));
  EXPECT_TRUE(mentions(refusal_of([&] { typed(kSpiral, nested("xi", 17)); }), "at most 16"));
  EXPECT_TRUE(mentions(refusal_of([&] { typed(kSpiral, nested("2*sin(1)*w + cos", 170)); }),
                       "at most 300"));
  EXPECT_TRUE(mentions(refusal_of([&] { typed(kSpiral, "next w = w" + std::string(4000, ' ')); }),
                       "4000 bytes"));
}

TEST(TypedRules, TheLinearisedStepIsTheDerivativeOfTheRealOne) {
  for (const char* formula : {"next w = w - eta*xi/(1 + norm(xi))",
                              "next w = 0.9w - eta*tanh(xi) + softmax(w)*sum(w^3)"}) {
    const Scenario scenario = typed(kCurved, formula);
    const auto dynamics = scenario.dynamics<SmoothDynamics>(scenario.runs()[0]);
    const auto step = [&](const Vector& w) {
      const auto process = dynamics->process_at(w);
      process->advance(1, 1);
      return process->position();
    };
    const Matrix linear = dynamics->linearised_at(scenario.start())->step;
    for (Index i = 0; i < 2; ++i)
      EXPECT_LT(
          (linear.col(i) - difference_along(step, scenario.start(), Vector::Unit(2, i))).norm(),
          1e-8)
          << formula;
  }
}

TEST(TypedRules, TheirOwnMemoryHasTheEigenvaluesOfMomentum) {
  const auto radius = [](const Scenario& scenario) {
    return run_scenario(scenario)["runs"][0]["measures"].value("spectralRadius", kAbsent);
  };
  EXPECT_NEAR(radius(typed(kSpiral, "m = k*prev(m, 0) + xi; next w = w - eta*m")),
              radius(typed(kSpiral, "next w = w - eta*xi", 1,
                           {{"optimizer", "momentum"}, {"momentum", 0.5}})),
              1e-12);
  EXPECT_TRUE(
      std::isnan(radius(typed(kSpiral, "v = prev(v, 1) + xi^2; next w = w - eta*xi/sqrt(v)"))));
}

// Both are Q-learning, which rests where x is the softmax of u/k.
TEST(TypedRules, RestWhereTheyReallyEnd) {
  for (const char* formula :
       {"next w = w - eta*(xi + k*w)", "dx/dt = x*(u - sum(x*u)) - k*x*(log(x) - sum(x*log(x)))"}) {
    const Scenario scenario = typed(kTwoByThree, formula, 600, {{"step", 0.1}});
    std::vector<Rest> rests;
    find_rests_of(scenario, scenario.runs()[0], rests).finish();
    std::erase_if(rests, [](const Rest& rest) { return rest.stability != Stability::attracting; });
    ASSERT_EQ(rests.size(), 1) << formula;
    const Vector x = end_of(scenario);
    EXPECT_LT((rests[0].x - x).norm(), 1e-6);
    EXPECT_NEAR(std::log(x[0] / x[1]), (x[2] - 3 * x[3] + 1.5 * x[4]) / 0.5, 1e-6);
  }
}

TEST(TypedRules, AStrategyThatIsNotPlayedStaysSo) {
  const std::string game =
      R"("game": {"kind": "population", "payoffs": [[0, 1, 0], [1, 0, 0], [9, 9, 9]]}, "start": [[0.9, 0.1, 0]])";
  for (const char* formula : {"next w = w/2 - eta*xi", "dw/dt = -xi - w",
                              "dx/dt = x*(u - sum(x*u)) - x*(log(x) - sum(x*log(x)))"})
    EXPECT_LT((end_of(typed(game, formula, 3000)) - Eigen::Vector3d(0.5, 0.5, 0)).norm(), 1e-8)
        << formula;
}

TEST(TypedRules, WithAStrategyUnplayedTheyRunAsInTheGameWithoutIt) {
  const std::string smaller =
      R"("game": {"kind": "population", "payoffs": [[0, -1, 2], [1, 0, -1], [-1, 1, 0]]}, "start": [[0.5, 0.3, 0.2]])";
  const std::string larger =
      R"("game": {"kind": "population", "payoffs": [[0, -1, 2, 7], [1, 0, -1, 0], [-1, 1, 0, 3], [9, 5, 4, 1]]},
      "start": [[0.5, 0.3, 0.2, 0]])";
  for (const char* formula :
       {"next w = w - eta*xi((1 + k)*w - k*prev(w))", "next w = w - eta*xi/(1 + norm(w))",
        "next w = w - eta*(xi(-w) + w*norm(w) + AT(w) + J(1/w)/99)",
        "next w = w - eta*(xi/abs(xi) + softmax(-w) - sum(w + 1)/dot(1, 1))",
        "dw/dt = -xi(w/2) - w*dot(w, w0)"}) {
    for (const double exploration : {0.0, 0.3}) {
      const Json run{{"step", 0.05}, {"exploration", exploration}};
      const Vector whole = end_of(typed(larger, formula, 20, run));
      EXPECT_EQ(whole[3], 0) << formula;
      EXPECT_LT((whole.head(3) - end_of(typed(smaller, formula, 20, run))).norm(), 1e-8) << formula;
    }
  }
}

// The scores double and change sign at each step, so the players jump from corner to corner.
TEST(TypedRules, ScoresThatBlowUpDivergeAndNeverComeToRest) {
  const std::string game =
      R"("game": {"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]}, "start": [[0.5, 0.3, 0.2]])";
  for (const Scenario& scenario :
       {typed(game, "next w = w - eta*(xi + 30*w)", 1000, {{"step", 0.1}}),
        scenario_of(game +
                    R"(, "runs": [{"rule": "simultaneous", "step": 1, "exploration": 3}])")}) {
    const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
    const auto process = dynamics->process();
    process->advance(1000, 1000);
    EXPECT_TRUE(process->diverged());
    // ‖w‖² overflows at 2⁵¹².
    EXPECT_NEAR(process->steps(), 512, 4);
  }
}

// Near a corner the shares fall far below any tolerance, and their logarithms decide what follows.
TEST(TypedRules, AFlowOfSharesFollowsTheReplicatorPastTinyShares) {
  const std::string game =
      R"("game": {"kind": "population", "payoffs": [[0, -2, 1], [1, 0, -2], [-2, 1, 0]]}, "start": [[0.6, 0.3, 0.1]])";
  const Vector in_shares = end_of(typed(game, "dx/dt = x*(u - sum(x*u))", 150, {{"step", 1}}));
  const Vector in_scores = end_of(typed(game, "dw/dt = -xi", 150, {{"step", 1}}));
  ASSERT_LT(in_scores.minCoeff(), 1e-15);
  EXPECT_LT((in_shares.array().log() - in_scores.array().log()).abs().maxCoeff(), 1e-4);
}

}  // namespace
}  // namespace saddle
