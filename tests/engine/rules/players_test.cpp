#include "engine/families/field_dynamics.h"
#include "engine/families/smooth/smooth_dynamics.h"
#include "tests/support.h"

namespace saddle {
namespace {

constexpr const char* kCoupled = R"json("game": {"kind": "smooth", "players": [
    {"variables": ["x"], "loss": "x^4/4 + x*y + 0.3*sin(x*y)"},
    {"variables": ["y"], "loss": "y^2/5 - x*y"}]}, "start": [[1], [-0.5]])json";

Scenario coupled_with(const std::string& run) {
  return scenario_of(fmt::format(R"({}, "runs": [{}])", kCoupled, run));
}

Vector position_after(const std::string& run, Step steps) {
  const Scenario scenario = coupled_with(run);
  const auto dynamics = scenario.dynamics(scenario.runs()[0]);
  const auto process = dynamics->process();
  while (process->steps() < steps) process->advance(steps, 1000);
  return process->position();
}

TEST(Players, HaveTheirOwnRatesAndRules) {
  const std::string rates = R"("step": 0.05, "players": [{"rate": 1}, {"rate": 4}]})";
  for (const auto& [run, x, y] : std::vector<std::tuple<std::string, double, double>>{
           {R"({"rule": "flow", )" + rates, 0.0720943215693, -0.00464389667764},
           {R"({"rule": "simultaneous", )" + rates, 0.102815391226, 0.0450671694057},
           {R"({"rule": "alternating", )" + rates, 0.0672816879064, 0.0123763085694},
           {R"({"rule": "simultaneous", "step": 0.05, "players": [{}, {"rule": "lola"}]})",
            -0.296608268939, 0.0675462815158}})
    EXPECT_LT((position_after(run, 60) - Eigen::Vector2d(x, y)).norm(), 1e-9) << run;
}

TEST(Players, EachKeepTheirOwnMemory) {
  const Scenario scenario = coupled_with(R"({"rule": "simultaneous"})");
  const auto plain = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
  Vector w = scenario.start();
  double last = field_at(plain->game(), w)[0];
  double square = 1;
  double momentum = 0;
  for (int step = 0; step < 20; ++step) {
    const Vector xi = field_at(plain->game(), w);
    const double optimistic = 2 * xi[0] - std::exchange(last, xi[0]);
    square = 0.9 * square + 0.1 * optimistic * optimistic;
    momentum = -0.3 * momentum + xi[1];
    w -= 0.1 * Eigen::Vector2d(optimistic / std::sqrt(square + 1e-10), 2 * momentum);
  }
  const std::string run = R"({"rule": "optimistic", "optimizer": "rmsprop", "players": [{},
      {"rule": "simultaneous", "optimizer": "momentum", "momentum": -0.3, "rate": 2}]})";
  EXPECT_LT((position_after(run, 20) - w).norm(), 1e-13);
}

// With x descending at the rate 1, and y at 3 under SGA, the step on xy is [[1, −η], [3η, 1 − 3η]].
TEST(Players, AreLinearisedTogether) {
  const Scenario scenario = scenario_of(R"("game": {"kind": "smooth", "players": [
      {"variables": ["x"], "loss": "x*y"}, {"variables": ["y"], "loss": "-x*y"}]},
      "runs": [{"rule": "simultaneous", "players": [{}, {"rule": "sga", "rate": 3}]}])");
  const auto linear =
      scenario.dynamics<SmoothDynamics>(scenario.runs()[0])->linearised_at(Vector::Zero(2));
  EXPECT_LT((linear->step - Eigen::Matrix2d{{1, -0.1}, {0.3, 0.7}}).norm(), 1e-15);
}

TEST(Players, AreRefusedWithThePlaceAndTheCause) {
  for (const auto& [run, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"rule": "flow", "players": [{}]})", "runs[0].players: "},
           {R"({"rule": "flow", "players": [{}, {"rule": "sga"}]})", "not its own rule"},
           {R"({"rule": "sga", "players": [{}, {"rule": "flow"}]})", "must take steps"},
           {R"({"rule": "sga", "players": [{}, {"rule": "unrolled"}]})",
            "players[1].rule: \"unrolled\" is for GANs"},
           {R"({"rule": "sga", "players": [{"rule": "alternating"}, {}]})", "order of play"},
           {R"({"rule": "sga", "players": [{"rate": -1}, {}]})", "players[0].rate"},
           {R"({"rule": "sga", "players": [{"step": 1}, {}]})", "step"},
           {R"({"rule": "sga", "players": [{"rule": "typed", "formula": "next w = k"}, {}]})",
            "players[0].formula"}})
    EXPECT_TRUE(mentions(refusal_of([&] { coupled_with(run); }), words));
}

}  // namespace
}  // namespace saddle
