#include "engine/families/smooth/linearisation.h"

#include "engine/families/smooth/zeros.h"
#include "engine/math/decompositions.h"
#include "engine/math/linear_solver.h"
#include "engine/rules/catalogue.h"
#include "engine/rules/mixed_rules.h"
#include "engine/rules/tangent_rule.h"

namespace saddle {
namespace {

/// The game's derivatives at one point, as a linear game. Running the real rule on it gives the
/// rule's matrix, so no rule needs a formula of its own here.
class LinearGame final : public Game<double> {
 public:
  LinearGame(SmoothGame& game, const Vector& w, const FreeVariables& free)
      : Game(game.players()),
        game_(game),
        jacobian_(free.alone_in(jacobian_at(game, w), 0)),
        hessians_(players().size()) {}

  bool finite() const { return jacobian_.allFinite(); }
  Index evaluations() const { return evaluations_; }
  /// Adds 1 to an entry of the step's fields laid end to end, or to none if it is negative.
  void disturb(Index entry) {
    disturbed_ = entry;
    evaluations_ = 0;
  }

  void field(In w, Out xi) override {
    w_ = w;
    jacobian_times(w, xi);
    if (disturbed_ >= 0 && disturbed_ / size() == evaluations_) xi[disturbed_ % size()] += 1;
    ++evaluations_;
  }
  void jacobian_times(In v, Out out) override { out = jacobian_.lazyProduct(v); }
  void jacobian_transpose_times(In v, Out out) override {
    out = jacobian_.transpose().lazyProduct(v);
  }
  void loss_gradient(int player, Out out) override {
    if (hessians_[player].size() == 0) hessians_[player] = game_.loss_hessian(player);
    out.noalias() = hessians_[player] * w_;
  }

 private:
  SmoothGame& game_;
  Matrix jacobian_;
  std::vector<Matrix> hessians_;
  Vector w_;
  Index disturbed_ = -1;
  Index evaluations_ = 0;
};

/// The rule as it acts on small changes from w.
std::unique_ptr<Rule<double>> rule_near(const RunSpec& run, const Turn<double>& turn,
                                        const Vector& w) {
  if (run.formula) return tangent_rule(*run.formula, turn, w);
  auto rule = run.rule->make(run, w.size());
  Vector direction(w.size());
  rule->direction(turn, w, direction);
  rule->hold();
  return rule;
}

/// The second moment of Mz, given that of z.
Matrix image(const Matrix& map, const Matrix& moment) {
  return product(product(map, moment), map.transpose());
}

}  // namespace

std::optional<Linearisation> linearise(SmoothGame& game, const RunSpec& run, const Vector& w,
                                       double eta, double clock) {
  if (run.rule->motion != Motion::stepped || !run.can_linearise()) return std::nullopt;
  const Index d = game.size();
  const Optimizer<double> optimizer(run.optimizer, run.players);
  Matrix memory;
  const auto rule = rule_of_players<double>(run, d, [&](const RunSpec& own) {
    return rule_near(own, {game, optimizer, memory, 1, eta, clock, w}, w);
  });
  const FreeVariables free(game, w);
  LinearGame linear(game, w, free);
  if (!linear.finite()) return std::nullopt;

  const Index slots = optimizer.slots() + rule->memories();
  Vector moved(d);
  Vector next(d);
  memory.resize(d, slots);
  const auto step = [&](const Vector& z, Index disturbed, View out) {
    std::copy_n(z.data(), d, moved.data());
    std::copy_n(z.data() + d, memory.size(), memory.data());
    linear.disturb(disturbed);
    rule->step({linear, optimizer, memory, 2, eta, clock, w}, moved, next);
    free.keep(next);
    std::copy_n(memory.data(), memory.size(), std::copy_n(next.data(), d, out.data()));
  };
  Linearisation result{
      matrix_of_map(d * (1 + slots), [&](const Vector& z, Vector& out) { step(z, -1, out); })};
  result.only_later = rule->memories() > 0 || run.is_timed();
  if (!result.step.allFinite()) return std::nullopt;
  for (Index k = 0, count = run.noise ? linear.evaluations() : 0; k < count; ++k) {
    Matrix& response = result.noise.emplace_back(result.step.rows(), d);
    for (Index i = 0; i < d; ++i) step(Vector::Zero(response.rows()), k * d + i, response.col(i));
  }
  return result;
}

ComplexVector Linearisation::multipliers() const { return eigenvalues(step); }

Matrix Linearisation::spread(const Matrix& moment, const Matrix& noise_covariance) const {
  Matrix next = image(step, moment);
  for (const Matrix& response : noise) next += image(response, noise_covariance);
  return next;
}

// Smith's doubling: each round adds as many terms of Σ QᵏC(Qᵀ)ᵏ as there already are.
std::optional<Matrix> Linearisation::stationary_covariance(const Matrix& noise_covariance) const {
  Matrix sum = spread(Matrix::Zero(step.rows(), step.rows()), noise_covariance);
  Matrix power = step;
  for (int round = 0; round < 45 && power.norm() < 1e50; ++round) {
    if (power.norm() < 1e-9)
      return sum.topLeftCorner(noise_covariance.rows(), noise_covariance.rows());
    sum += image(power, sum);
    power = product(power, power);
  }
  return std::nullopt;
}

}  // namespace saddle
