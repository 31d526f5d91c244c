#include "engine/studies/level_sets.h"

#include "engine/families/smooth/smooth_game.h"
#include "engine/families/strategic/analysis/zero_sum.h"
#include "engine/families/strategic/entropy.h"
#include "engine/math/contours.h"

namespace saddle {
namespace {

class ContoursJob final : public TaskJob<LevelSets> {
 public:
  ContoursJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario),
        field_(scenario, request.view),
        of_losses_(request.of == Contours::losses) {}

 private:
  using Quantity = std::function<double(const Vector& x)>;
  static constexpr int kLevels = 11;

  Task run() override {
    for (const auto& [name, quantity] : of_losses_ ? losses() : conserved()) {
      Matrix values(kLatticeSide, kLatticeSide);
      for (Index j = 0; j < kLatticeSide; ++j) {
        for (Index i = 0; i < kLatticeSide; ++i)
          values(i, j) = value_at(quantity, lattice_point(i, j));
        co_yield 0.5;
      }
      report_.families.push_back({name, trace(values)});
    }
  }

  double value_at(const Quantity& quantity, const Region::Point& q) const {
    const Region& region = field_.region();
    const double value = region.contains(q * (1 - 1e-9))
                             ? quantity(region.state(region.pulled_inside(q, 1e-3)))
                             : kAbsent;
    return std::isfinite(value) ? value : kAbsent;
  }

  // The areas inside the levels of a conserved quantity grow as squares, so that its rings lie
  // evenly.
  std::vector<RegionLine> trace(const Matrix& values) const {
    std::vector<double> sorted;
    std::ranges::copy_if(values.reshaped(), std::back_inserter(sorted),
                         [](double value) { return !std::isnan(value); });
    std::ranges::sort(sorted);
    std::vector<RegionLine> lines;
    for (int k = 1; k <= kLevels && !sorted.empty(); ++k) {
      const double area = std::pow(k / (kLevels + 1.0), of_losses_ ? 1 : 2);
      for (const Polyline& line : level_lines(
               values,
               sorted[static_cast<std::size_t>(area * static_cast<double>(sorted.size()))])) {
        RegionLine& placed = lines.emplace_back();
        for (const auto& point : line)
          placed.emplace_back(
              (Region::Point(point.x(), point.y(), 0) / (kLatticeSide - 1)).cast<float>());
      }
    }
    return lines;
  }

  std::vector<std::pair<std::string, Quantity>> losses() {
    const GameSpec& spec = scenario_.game();
    std::vector<std::pair<std::string, Quantity>> all;
    for (int i = 0; i < std::min(spec.count(), 4); ++i) {
      if (spec.can.losses) all.emplace_back(spec.players[i] + "'s loss", loss(i));
      else all.emplace_back(spec.players[i] + "'s payoff", payoff(i));
    }
    return all;
  }

  Quantity loss(int player) {
    return [&game = dynamic_cast<SmoothGame&>(field_.dynamics().game()), player,
            all = Vector(scenario_.game().count())](const Vector& x) mutable {
      game.losses(x, all);
      return all[player];
    };
  }

  Quantity payoff(int player) {
    return [&game = strategic(), player,
            u = Vector(scenario_.game().size())](const Vector& x) mutable {
      game.payoffs().gains(x, u);
      return game.payoff(player, x, u);
    };
  }

  StrategicGame& strategic() { return dynamic_cast<StrategicGame&>(field_.dynamics().game()); }

  std::vector<std::pair<std::string, Quantity>> conserved() {
    if (scenario_.game().can.losses) {
      return {{"Hamiltonian ‖ξ‖²/2",
               [this, xi = Vector(scenario_.game().size())](const Vector& x) mutable {
                 field_.dynamics().game().field(x, xi);
                 return xi.squaredNorm() / 2;
               }}};
    }
    if (!strategic().scoring().regularizer.is_entropy()) return coupling();
    Vector weights = log_weights();
    if (weights.size() == 0) return {};
    for (const PlayerSpec& player : field_.dynamics().run().players)
      player.slice.of(weights) /= player.rate;
    return {{"replicator's invariant",
             [weights](const Vector& x) { return -weights.dot(x.array().log().matrix()); }}};
  }

  /// From the scores that the shares have inside the simplex, with each player's part over its
  /// rate.
  std::vector<std::pair<std::string, Quantity>> coupling() {
    const Vector equilibrium = mixed_equilibrium();
    if (equilibrium.size() == 0) return {};
    return {{"Fenchel coupling",
             [this, coupling = Coupling(strategic(), equilibrium)](const Vector& x) mutable {
               const std::vector<PlayerSpec>& players = field_.dynamics().run().players;
               const Vector w = strategic().scores(x);
               double sum = 0;
               for (int i = 0; i < strategic().count(); ++i)
                 sum += coupling.share(i, w) / (players.empty() ? 1 : players[i].rate);
               return sum;
             }}};
  }

  /// The c for which the replicator conserves Σ cᵢ log xᵢ, where one is known.
  Vector log_weights() {
    StrategicGame& game = strategic();
    if (game.size() == 4 && game.count() == 2 && game.slice(0).size == 2) {
      // With a the advantage of Alice's second strategy against each of Bob's, and b likewise.
      const auto& t = game.payoffs().tensors().tensors;
      const Vector weights = Eigen::Vector4d(t[1][3] - t[1][2], t[1][0] - t[1][1],
                                             t[0][1] - t[0][3], t[0][2] - t[0][0]);
      return weights.sum() < 0 ? Vector(-weights) : weights;
    }
    return mixed_equilibrium();
  }

  /// Of a zero-sum game, if it has one that is fully mixed.
  Vector mixed_equilibrium() {
    StrategicGame game(strategic().payoffs().shared_tensors(), false);
    ZeroSumSolution solution;
    if (is_pairwise_zero_sum(game)) solve_zero_sum(game, solution).finish();
    return solution.fully_mixed ? solution.x : Vector();
  }

  const Scenario& scenario_;
  RegionField field_;
  bool of_losses_;
};

}  // namespace

std::unique_ptr<AnyJob> LevelSets::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ContoursJob>(scenario, request);
}

}  // namespace saddle
