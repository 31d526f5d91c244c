#include "engine/analysis/zero_sum.h"
#include "engine/jobs/job.h"
#include "engine/jobs/region.h"
#include "engine/math/contours.h"
#include "engine/simulation/observer.h"

// Quantities on a square lattice over a flat region.
namespace saddle {
namespace {

constexpr Index kLatticeSide = 97;

Region::Point lattice_point(Index i, Index j) {
  return Region::Point(static_cast<double>(i), static_cast<double>(j), 0) / (kLatticeSide - 1);
}

/// The speed of the field, from 0 to 1. On a line, its rate.
class SpeedJob final : public TaskJob {
 public:
  SpeedJob(const Scenario& scenario, const Json& spec)
      : field_(scenario, spec), line_(field_.region().dimension() == 1) {}

 private:
  Task run() override {
    Matrix values(kLatticeSide, line_ ? 1 : kLatticeSide);
    for (Index j = 0; j < values.cols(); ++j) {
      for (Index i = 0; i < kLatticeSide; ++i) {
        const Region::Point velocity =
            field_.at(field_.region().pulled_inside(lattice_point(i, j), 1e-9));
        values(i, j) = line_ ? velocity.x() : field_.region().length(velocity);
      }
      co_yield static_cast<double>(j) / kLatticeSide;
    }
    values_ =
        line_ ? Matrix(values.transpose()) : Matrix(values / std::max(values.maxCoeff(), 1e-300));
  }

  void describe(Packet& packet) override { packet.add_points(line_ ? "rate" : "speed", values_); }

  RegionField field_;
  bool line_;
  Matrix values_;
};

/// Level sets of each player's loss, or of what the flow conserves.
class ContoursJob final : public TaskJob {
 public:
  ContoursJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario), field_(scenario, spec), of_losses_(spec["of"] == "losses") {}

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
      trace(values);
      names_.push_back(name);
    }
  }

  double value_at(const Quantity& quantity, const Region::Point& q) const {
    const Region& region = field_.region();
    const double value = region.contains(q * (1 - 1e-9))
                             ? quantity(region.state(region.pulled_inside(q, 1e-3)))
                             : kAbsent;
    return std::isfinite(value) ? value : kAbsent;
  }

  // Levels enclose areas that grow as squares, so that rings round a minimum lie evenly.
  void trace(const Matrix& values) {
    std::vector<double> sorted;
    std::ranges::copy_if(values.reshaped(), std::back_inserter(sorted),
                         [](double value) { return !std::isnan(value); });
    std::ranges::sort(sorted);
    Lines lines;
    for (int k = 1; k <= kLevels && !sorted.empty(); ++k) {
      const double area = std::pow(k / (kLevels + 1.0), of_losses_ ? 1 : 2);
      for (const Polyline& line : level_lines(
               values,
               sorted[static_cast<std::size_t>(area * static_cast<double>(sorted.size()))])) {
        for (const auto& point : line)
          lines.add(Region::Point(point.x(), point.y(), 0) / (kLatticeSide - 1));
        lines.end();
      }
    }
    lines.write(lines_, numbered("lines", std::ssize(names_)));
  }

  std::vector<std::pair<std::string, Quantity>> losses() {
    const GameSpec& spec = scenario_.game();
    std::vector<std::pair<std::string, Quantity>> all;
    for (int i = 0; i < std::min(spec.count(), 4); ++i) {
      const bool smooth = spec.kind == Kind::smooth;
      all.emplace_back(
          spec.players[i] + (smooth ? "'s loss" : "'s payoff"),
          [=, this, u = Vector(smooth ? spec.count() : spec.size())](const Vector& x) mutable {
            if (smooth) field_.dynamics().smooth().losses(x, u);
            else field_.dynamics().strategic().payoffs().gains(x, u);
            return smooth ? u[i] : field_.dynamics().strategic().payoff(i, x, u);
          });
    }
    return all;
  }

  std::vector<std::pair<std::string, Quantity>> conserved() {
    if (scenario_.kind() == Kind::smooth) {
      return {{"Hamiltonian ‖ξ‖²/2",
               [this, xi = Vector(scenario_.game().size())](const Vector& x) mutable {
                 field_.dynamics().game().field(x, xi);
                 return xi.squaredNorm() / 2;
               }}};
    }
    const Vector weights = log_weights();
    if (weights.size() == 0) return {};
    return {{"replicator's invariant",
             [weights](const Vector& x) { return -weights.dot(x.array().log().matrix()); }}};
  }

  /// The c for which the replicator conserves Σ cᵢ log xᵢ, where one is known.
  Vector log_weights() {
    StrategicGame& game = field_.dynamics().strategic();
    if (game.size() == 4 && game.count() == 2 && game.slice(0).size == 2) {
      // With a the advantage of Alice's second strategy against each of Bob's, and b likewise.
      const auto& t = game.payoffs().tensors().tensors;
      const Vector weights = Eigen::Vector4d(t[1][3] - t[1][2], t[1][0] - t[1][1],
                                             t[0][1] - t[0][3], t[0][2] - t[0][0]);
      return weights.sum() < 0 ? Vector(-weights) : weights;
    }
    ZeroSumSolution solution;
    if (is_pairwise_zero_sum(game)) solve_zero_sum(game, solution).finish();
    return solution.fully_mixed ? solution.x : Vector();
  }

  void describe(Packet& packet) override {
    packet.include(lines_);
    packet.head["names"] = names_;
  }

  const Scenario& scenario_;
  RegionField field_;
  bool of_losses_;
  std::vector<std::string> names_;
  Packet lines_;
};

}  // namespace

std::unique_ptr<Job> speed_job(const Scenario& scenario, const Json& spec) {
  return create_job<SpeedJob>(scenario, spec);
}
std::unique_ptr<Job> contours_job(const Scenario& scenario, const Json& spec) {
  return create_job<ContoursJob>(scenario, spec);
}

}  // namespace saddle
