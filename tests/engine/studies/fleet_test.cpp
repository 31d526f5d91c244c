#include "engine/families/fleet.h"

#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/studies/convergence_sweep.h"
#include "engine/studies/sweep_variants.h"
#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

const std::string kTwoWells = R"x("game": {"kind": "smooth", "players": [
    {"variables": ["x"], "loss": "x^4/4 - a*x^2/2 + b*x*sin(y)"}, {"variables": ["y"], "loss": "y^2/(2*b) - (a - 1)*x*y + sigmoid(a*y)"}]},
    "parameters": {"a": 0.3, "b": 0.7, "c": 0.2}, "start": [[1], [-0.5]])x";
const std::string kBounded =
    R"("game": {"kind": "smooth", "bounds": {"x": [0, "1 + c"]}, "players": [
    {"variables": ["x"], "loss": "-a*x + x*y"}, {"variables": ["y"], "loss": "y^2/2 - b*x*y"}]},
    "parameters": {"a": 2, "b": 0.7, "c": 0.2}, "start": [[0.5], ["b"]])";
const std::string kThreeByTwo =
    R"("game": {"kind": "matrix", "payoffs": [[[1, "a"], [0, 2], [0.5, 1]], [[0, 1], [2, -1], [1, 1]]]},
    "parameters": {"a": 0.3, "b": 0.7, "c": 0.2}, "start": [[0.4, 0, 0.6], [0.3, 0.7]])";
const std::string kThree =
    R"("game": {"kind": "matrix", "payoffs": [[[[1, 0], [0, 2]], [[3, 0], [1, 1]]],
    [[[0, 1], [2, 0]], [[1, 1], [0, 2]]], [[[2, 0], [0, 1]], [[0, 3], [1, 0]]]]}, "parameters": {"b": 0.7, "c": 0.2})";
const std::string kTiltedQubits =
    R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "XX + a*YY + 0.4*ZZ - 0.3*XI"},
    "parameters": {"a": 0.3, "b": 0.7, "c": 0.2}, "start": ["random", "random"])";
const std::string kTyped =
    R"x({"rule": "typed", "formula": "next w = w - eta*(xi + b*AT(xi) + c*(xi - prev(xi))/t)"})x";

Scenario with_run(const std::string& game, const std::string& run) {
  return scenario_of(fmt::format(R"({}, "runs": [{}])", game, run));
}

/// Lanes interpret the traced step here, and a process runs the rule itself.
void expect_lanes_like_processes(const Scenario& scenario) {
  SCOPED_TRACE(scenario.json().dump());
  const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
  const Blueprint blueprint(*dynamics, Blueprint::Gauges::unrest);
  ASSERT_TRUE(blueprint.step);
  const auto fleet = Fleet::of(blueprint);
  const auto start = [&](std::uint64_t path) {
    const auto first = dynamics->start().array();
    return Vector((first == kMasked).select(first, first * (1 + 0.4 * static_cast<double>(path))));
  };
  for (std::uint64_t path = 0; path < 3; ++path)
    fleet->add({blueprint, start(path), dynamics->step().size, path});
  fleet->advance(7);
  fleet->advance(23);
  for (std::uint64_t path = 0; path < 3; ++path) {
    dynamics->set_path(path);
    const auto process = dynamics->process_at(start(path));
    process->advance(29, 29);
    if (!process->diverged()) {
      EXPECT_NEAR(std::sqrt(fleet->gauges(path)(0, 22)), dynamics->residual(process->position()),
                  1e-12 * (1 + dynamics->residual(process->position())));
    }
    process->advance(30, 1);
    EXPECT_EQ(fleet->diverged(path), process->diverged());
    EXPECT_EQ(Vector(fleet->position(path)), process->position());
  }
}

TEST(Fleet, StepsAsEachRunDoesAlone) {
  for (const std::string& game : {kTwoWells, kBounded, kThreeByTwo, kThree, kTiltedQubits}) {
    for (const std::string run :
         {R"({"rule": "simultaneous", "decay": 0.5})", R"({"rule": "alternating", "repeats": 2})",
          R"({"rule": "optimistic", "optimizer": "momentum"})", R"({"rule": "extragradient"})",
          R"({"rule": "consensus"})", kTyped.c_str(),
          R"x({"rule": "typed", "formula": "next w = w - eta*xi(w/2)/(1 + norm(w))"})x"})
      expect_lanes_like_processes(with_run(game, run));
  }
  for (const std::string run :
       {R"({"rule": "sga", "align": true, "optimizer": "adam"})",
        R"({"rule": "sos", "optimizer": "rmsprop"})",
        R"({"rule": "lola", "noise": {"relative": 0.3}})",
        R"({"rule": "extragradient", "noise": {"covariance": [[2, 1], [1, 1]]}})",
        R"({"rule": "alternating", "optimizer": "adam", "noise": {"amplitude": 1}})",
        R"({"rule": "simultaneous", "step": 0.9})",
        R"({"rule": "simultaneous", "step": 1.5, "noise": {"amplitude": 0.1}})"})
    expect_lanes_like_processes(with_run(kTwoWells, run));
}

SweepRequest map_of(const Scenario& scenario, const SweepAxis& x, const SweepAxis& y,
                    Index points) {
  return {sweep_base(scenario, {0}), 1, x, y, points, 200};
}

/// Returns how many scenarios were read for the map's 25 cells.
int expect_cells_like_their_scenarios(const Scenario& scenario, const SweepAxis& x,
                                      const SweepAxis& y) {
  SCOPED_TRACE(x.setting + " and " + y.setting + " in " + scenario.json().dump());
  const SweepRequest request = map_of(scenario, x, y, 5);
  Variants variants(scenario, request);
  std::set<std::shared_ptr<Variant>> read;
  for (const SweepPlace& place : request.places()) {
    const std::optional<Scenario> opened = request.at(scenario, place);
    const std::optional<Tuning> tuning = variants.at(place);
    EXPECT_EQ(tuning.has_value(), opened.has_value());
    if (!tuning || !opened) continue;
    read.insert(tuning->variant);
    const auto fleet = Fleet::of(tuning->variant->blueprint);
    fleet->add(tuning->launch());
    fleet->advance(10);
    const auto dynamics = opened->dynamics<FieldDynamics>(opened->runs()[0]);
    const auto process = dynamics->process();
    process->advance(10, 10);
    EXPECT_EQ(Vector(fleet->position(0)), process->position()) << place.i << ", " << place.j;
    EXPECT_EQ(tuning->variant->dynamics->run().traits.perturbed, dynamics->run().traits.perturbed);
  }
  return static_cast<int>(read.size());
}

TEST(Sweep, ACellIsTheRunThatItsClickOpens) {
  const SweepAxis step{"step", {0.01, 0.7}, true};
  const SweepAxis a{"parameters.a", {-1, 3}};
  const SweepAxis b{"parameters.b", {0.3, 1.7}};
  const SweepAxis c{"parameters.c", {-0.5, 0.5}};
  EXPECT_EQ(expect_cells_like_their_scenarios(with_run(kTwoWells, R"({"rule": "sga"})"), step,
                                              {"lambda", {0, 2}}),
            1);
  EXPECT_EQ(expect_cells_like_their_scenarios(with_run(kTwoWells, kTyped), b, c), 1);
  EXPECT_EQ(expect_cells_like_their_scenarios(with_run(kTiltedQubits, kTyped), c, b), 1);
  for (const std::string& game : {kTwoWells, kBounded, kThreeByTwo, kTiltedQubits}) {
    expect_cells_like_their_scenarios(with_run(game, kTyped), a, b);
    expect_cells_like_their_scenarios(with_run(game, kTyped), c, step);
  }
  const Scenario decaying =
      with_run(kTwoWells, R"x({"rule": "typed", "formula": "next w = w - eta*(xi + c*w)"})x");
  expect_cells_like_their_scenarios(decaying, c, {"step", {-0.1, 0.3}});
  expect_cells_like_their_scenarios(decaying, {"decay", {0, 1}}, c);
}

TEST(Sweep, AMapComesCoarseFirstAndItsSharesCoverItOnce) {
  const Scenario scenario = with_run(kTwoWells, R"({"rule": "sga"})");
  SweepRequest request = map_of(scenario, {"lambda", {0, 2}}, {"step", {0.1, 1}}, 21);
  Eigen::MatrixXi visits = Eigen::MatrixXi::Zero(21, 21);
  for (const Index index : {0, 1}) {
    request.share = {index, 2};
    const std::vector<SweepPlace> places = request.places();
    EXPECT_TRUE(std::ranges::is_sorted(places, std::greater(), &SweepPlace::stride));
    EXPECT_EQ(places[0].stride, kCoarsestStride);
    for (const SweepPlace& place : places)
      visits(place.i, place.j) += (place.i | place.j) % place.stride == 0 ? 1 : 0;
  }
  EXPECT_TRUE(visits.isOnes());
}

TEST(Sweep, CellsThatAreDealtSinglyMakeEqualShares) {
  const Scenario scenario = with_run(kTwoWells, R"({"rule": "sga"})");
  SweepRequest request = map_of(scenario, {"lambda", {0, 2}}, {"step", {0.1, 1}}, 21);
  Eigen::MatrixXi visits = Eigen::MatrixXi::Zero(21, 21);
  for (Index index = 0; index < 49; ++index) {
    request.share = {index, 49};
    EXPECT_EQ(request.single_places().size(), 9);
    for (const SweepPlace& place : request.single_places()) ++visits(place.i, place.j);
  }
  EXPECT_TRUE(visits.isOnes());
}

TEST(Sweep, ACellHasTheRadiusOfItsOwnScenario) {
  const Vector point = Eigen::Vector2d(0.05, -0.02);
  for (const std::string run : {kTyped.c_str(), R"({"rule": "sos"})",
                                R"({"rule": "extragradient", "optimizer": "momentum"})"}) {
    const Scenario scenario = with_run(kTwoWells, run);
    const SweepRequest request =
        map_of(scenario, {"step", {0.01, 0.7}, true}, {"parameters.b", {0.3, 1.7}}, 4);
    Variants variants(scenario, request);
    for (const SweepPlace& place : request.places()) {
      const std::optional<Scenario> opened = request.at(scenario, place);
      const auto dynamics = opened->dynamics<SmoothDynamics>(opened->runs()[0]);
      const auto linear =
          linearise(dynamics->game(), dynamics->run(), point, dynamics->step().size);
      EXPECT_NEAR(variants.at(place)->radius_at(point), linear->multipliers().cwiseAbs().maxCoeff(),
                  1e-14)
          << run;
    }
  }
}

// On ℓ = ax²/2 descent multiplies x by 1 − ηa, and the loss by its square.
TEST(Sweep, AMapOverAParameterHasTheStepsAndRadiusOfTheClosedForm) {
  const Scenario scenario = with_run(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "a*x^2/2"}]}, "parameters": {"a": 1})",
      R"({"rule": "simultaneous"})");
  const SweepRequest request =
      map_of(scenario, {"step", {0.02, 0.9}, true}, {"parameters.a", {0.5, 2.7}}, 7);
  const auto cells = finished<ConvergenceSweep>(scenario, request).cells;
  EXPECT_EQ(cells.size(), 49);
  for (const auto& [run, i, j, outcome] : cells) {
    const double factor = std::abs(1 - request.x.cell(i, 7) * request.y->cell(j, 7));
    const auto mean_loss_until = [&](double step) {
      return Eigen::pow(factor, 2 * Eigen::ArrayXd::LinSpaced(10, step - 9, step)).mean();
    };
    double step = 9;
    while (step <= 200 && mean_loss_until(step) >= 0.005) ++step;
    EXPECT_NEAR(outcome.radius, factor, 1e-12);
    if (step <= 200) EXPECT_EQ(outcome.steps, step) << factor;
    else EXPECT_EQ(outcome.fate, factor < 1 ? Fate::shrinking : Fate::growing) << factor;
  }
}

}  // namespace
}  // namespace saddle
