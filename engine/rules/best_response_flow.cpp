#include "engine/math/roots.h"
#include "engine/math/simpson.h"
#include "engine/rules/jumping_flows.h"
#include "engine/rules/protocols.h"

namespace saddle {
namespace {

/// The mixture b of some strategies at which the gains u + D(b − x) tie on all of them, if there is
/// one. `marks` is positive on those strategies, and the search begins from it.
std::optional<Vector> tying_mixture(StrategicGame& game, const Vector& x, const Vector& u,
                                    const Matrix& derivative, const Vector& marks) {
  std::vector<Index> support;
  Matrix rows = Matrix::Zero(x.size(), x.size());
  Vector constants(x.size());
  Vector mixture = marks;
  const Vector offset = u - derivative * x;
  const double width = game.payoffs().tensors().width();
  for (const Slice own : game.players()) {
    own.of(mixture) /= own.of(mixture).sum();
    const std::size_t first = support.size();
    for (Index i = own.begin; i < own.end(); ++i) {
      if (marks[i] > 0) support.push_back(i);
    }
    // The first row of each player says that its shares sum to 1, and the others tie with it.
    const Index leader = support[first];
    rows.row(leader).segment(own.begin, own.size).setOnes();
    constants[leader] = -1;
    for (const Index i : std::span(support).subspan(first + 1)) {
      rows.row(i) = (derivative.row(i) - derivative.row(leader)) / width;
      constants[i] = (offset[i] - offset[leader]) / width;
    }
  }
  Matrix system = rows(support, support);
  const auto root =
      find_root({[&](const Vector& b) -> Vector { return system * b + constants(support); },
                 [&](const Vector&) { return system; },
                 tie_margin(u.cwiseAbs().maxCoeff(), width) / width / 10},
                mixture(support), 25);
  if (!root || root->minCoeff() < -1e-12) return std::nullopt;
  mixture(support) = root->cwiseMax(0);
  for (const Slice own : game.players()) own.of(mixture) /= own.of(mixture).sum();
  return mixture;
}

/// ẋ = b − x for a best reply b. While b stays the same, x(t) = b + (x − b)e⁻ᵗ, and the gains head
/// for a target in the same way, so the time at which another strategy catches up has a formula.
///
/// Near a tie the switches come ever faster, and average to the mixture that keeps the tie
/// (Hofbauer 1995). So after a window of short pieces that mixture is followed. While none is
/// found, pieces are made to overshoot by more and more, which bounds the work.
class BestResponseFlow final : public Integrator {
 public:
  BestResponseFlow(StrategicGame& game, const Vector& x, Accuracy accuracy, Integrand integrand)
      : game_(game),
        width_(game.payoffs().tensors().width()),
        curved_(game.count() > 2),
        integrals_(std::move(integrand), x),
        from_(x),
        to_(x),
        reply_(x),
        u_(x),
        middle_(x),
        drift_(Vector::Zero(x.size())),
        marks_(drift_) {
    // Reaching pieces of length τ takes about 1/τ of them, so a costly game stops sooner.
    const double cost =
        static_cast<double>(game.payoffs().tensors().tensors[0].size()) * (curved_ ? 30 : 1);
    short_ = std::clamp(accuracy.switching * cost / 100, accuracy.switching,
                        std::max(accuracy.switching, 1e-3));
  }

  std::unique_ptr<Integrator> clone() const override {
    return std::make_unique<BestResponseFlow>(*this);
  }

  bool step() override {
    from_ = to_;
    game_.payoffs().gains(from_, u_);
    if (pieces_ >= (16 + 4 * from_.size()) << std::min(failures_, 4)) close_window();
    else if (sliding_ && curved_) sliding_ = slide(reply_);
    if (!sliding_) choose_reply();

    const double longest = longest_piece();
    h_ = longest;
    for (int pass = 0; pass < (curved_ ? 3 : 1); ++pass) {
      find_drift();
      h_ = std::clamp(time_to_switch(), std::min(shortest_piece(), longest), longest);
    }
    sliding_ = sliding_ && h_ == longest;
    marks_ = marks_.cwiseMax(reply_.cwiseSign());
    ++pieces_;
    time_ += h_;
    move(h_, to_);
    if (!integrals_.wanted()) return true;
    move(h_ / 2, middle_);
    integrals_.add_step(h_, middle_, to_);
    return true;
  }

  double least_step() const override { return 1e-3; }
  double time() const override { return time_; }

  void sample(double at, Vector& z, Vector& integrals) override {
    const double left = time_ - at;
    move(h_ - left, z);
    integrals_.without_last(h_, left / h_, integrals);
  }

 private:
  void move(double elapsed, Vector& x) const {
    x = from_ - std::expm1(-elapsed) * (reply_ - from_);
  }

  double shortest_piece() const { return std::ldexp(short_ / 1024, failures_); }

  /// Short enough for Simpson's rule, and with three players or more, for gains that curve.
  double longest_piece() const {
    const double distance = (reply_ - from_).cwiseAbs().maxCoeff();
    return std::min(
        {10.0, 0.03 / std::sqrt(std::sqrt(distance)), curved_ ? 1e-3 / distance : kInfinity});
  }

  // The reply of a moment later, so that a strategy that has just caught up takes over. A reply
  // stays while it is among the best, or a lead that only fades would be lost to rounding.
  void choose_reply() {
    middle_ = u_ + shortest_piece() * drift_;
    for (const Slice own : game_.players()) {
      best_reply(own.of(middle_), width_, own.of(to_));
      if (time_ == 0 || (own.of(reply_).array() > 0 && own.of(to_).array() == 0).any())
        own.of(reply_) = own.of(to_);
    }
  }

  /// How far the gains would move, at their rate in the middle of the piece, if x went all the way.
  void find_drift() {
    if (curved_) {
      move(h_ / 2, middle_);
      game_.payoffs().derivative_times(middle_, to_ = reply_ - from_, false, drift_);
    } else {
      game_.payoffs().gains(reply_, drift_);
      drift_ -= u_;
    }
  }

  double time_to_switch() const {
    double least = kInfinity;
    for (const Slice own : game_.players()) {
      const double earned = own.of(reply_).dot(own.of(u_));
      const double target = earned + own.of(reply_).dot(own.of(drift_));
      for (Index i = own.begin; i < own.end(); ++i) {
        const double excess = u_[i] + drift_[i] - target;
        if (excess > tie_margin(target, width_))
          least = std::min(least, std::max(earned - u_[i], 0.0) / excess);
      }
    }
    return std::log1p(least);
  }

  bool slide(const Vector& marks) {
    move(sliding_ ? longest_piece() / 2 : 0, middle_);
    const auto mixture =
        tying_mixture(game_, from_, u_, game_.payoffs().derivative(middle_), marks);
    if (mixture) reply_ = *mixture;
    return mixture.has_value();
  }

  void close_window() {
    const double mean =
        (time_ - std::exchange(window_began_, time_)) / static_cast<double>(pieces_);
    const bool crowded = mean < std::max(short_, 2 * shortest_piece());
    if (!crowded) failures_ = std::max(failures_ - 1, 0);
    else if (shortest_piece() < least_step()) ++failures_;
    if (crowded || (sliding_ && curved_)) sliding_ = slide(crowded ? marks_ : reply_);
    marks_.setZero();
    pieces_ = 0;
  }

  StrategicGame& game_;
  double width_;
  bool curved_;  // whether the gains are not linear in x
  double short_;
  SimpsonSums integrals_;
  Vector from_;
  Vector to_;
  Vector reply_;
  Vector u_;
  Vector middle_;
  Vector drift_;
  Vector marks_;  // 1 for each strategy played in this window
  double time_ = 0;
  double h_ = 1;
  double window_began_ = 0;
  Index pieces_ = 0;
  int failures_ = 0;
  bool sliding_ = false;
};

}  // namespace

std::unique_ptr<Integrator> best_response_flow(StrategicGame& game, const Vector& x,
                                               Accuracy accuracy, Integrator::Integrand integrand) {
  return std::make_unique<BestResponseFlow>(game, x, accuracy, std::move(integrand));
}

}  // namespace saddle
