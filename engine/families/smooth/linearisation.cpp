#include "engine/families/smooth/linearisation.h"

#include "engine/math/decompositions.h"
#include "engine/math/linear_solver.h"
#include "engine/rules/catalogue.h"
#include "engine/rules/mixed_rules.h"
#include "engine/rules/tangent_rule.h"

namespace saddle {
namespace {

/// The second moment of Mz, given that of z.
Matrix image(const Matrix& map, const Matrix& moment) {
  return product(product(map, moment), map.transpose());
}

}  // namespace

/// The game's derivatives at one point, as a linear game. Running the real rule on it gives the
/// rule's matrix, so no rule needs a formula of its own here.
class Lineariser::LinearGame final : public Game<double> {
 public:
  LinearGame(SmoothGame& game, const Vector& w, const FreeVariables& free)
      : Game(game.players()),
        game_(game),
        at_(w),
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
    if (hessians_[player].size() == 0) {
      game_.field(at_, out);
      hessians_[player] = game_.loss_hessian(player);
    }
    out.noalias() = hessians_[player] * w_;
  }

 private:
  SmoothGame& game_;
  const Vector& at_;
  Matrix jacobian_;
  std::vector<Matrix> hessians_;
  Vector w_;
  Index disturbed_ = -1;
  Index evaluations_ = 0;
};

Lineariser::Lineariser(SmoothGame& game, const RunSpec& run, const Vector& w)
    : game_(game),
      run_(run),
      w_(w),
      optimizer_(run.optimizer, run.players),
      free_(game, w),
      moved_(w.size()),
      next_(w.size()) {
  if (run.rule->motion != Motion::stepped || !run.can_linearise()) return;
  linear_ = std::make_unique<LinearGame>(game, w_, free_);
  if (!linear_->finite()) return;
  rule_ = rule_of_players<double>(run, w.size(), [&](const RunSpec& own) {
    return own.formula ? tangent_rule(*own.formula, w.size()) : own.rule->make(own, w.size());
  });
  memory_.resize(w.size(), optimizer_.slots() + rule_->memories());
  result_.step.resize(w.size() + memory_.size(), w.size() + memory_.size());
  result_.only_later = rule_->memories() > 0 || run.is_timed();
}

Lineariser::~Lineariser() = default;

void Lineariser::respond(const Turn<double>& turn, std::optional<Index> entry, double* out) {
  const Index d = w_.size();
  for (Index i = 0; i < d; ++i) moved_[i] = i == entry ? 1 : 0;
  for (Index i = 0; i < memory_.size(); ++i) memory_(i) = d + i == entry ? 1 : 0;
  rule_->step(turn, moved_, next_);
  free_.keep(next_);
  for (Index i = 0; i < d; ++i) out[i] = next_[i];
  for (Index i = 0; i < memory_.size(); ++i) out[d + i] = memory_(i);
}

const Linearisation* Lineariser::at(double eta, double clock) {
  if (!rule_) return nullptr;
  rule_->hold({game_, optimizer_, memory_, 1, eta, clock, w_}, w_);
  const Turn<double> turn{*linear_, optimizer_, memory_, 2, eta, clock, w_};
  Matrix& step = result_.step;
  for (Index j = 0; j < step.cols(); ++j) {
    linear_->disturb(-1);
    respond(turn, j, &step(0, j));
  }
  if (!step.allFinite()) return nullptr;
  result_.noise.resize(run_.noise ? linear_->evaluations() : 0);
  for (Index disturbed = 0; Matrix& response : result_.noise) {
    response.resize(step.rows(), w_.size());
    for (Index i = 0; i < w_.size(); ++i) {
      linear_->disturb(disturbed++);
      respond(turn, std::nullopt, &response(0, i));
    }
  }
  return &result_;
}

std::optional<Linearisation> linearise(SmoothGame& game, const RunSpec& run, const Vector& w,
                                       double eta, double clock) {
  Lineariser lineariser(game, run, w);
  const Linearisation* const result = lineariser.at(eta, clock);
  return result != nullptr ? std::optional(*result) : std::nullopt;
}

ComplexVector Linearisation::multipliers() const { return eigenvalues(step); }

double Linearisation::spectral_radius() const { return saddle::spectral_radius(step); }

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
