#include "engine/rules/jumping_flows.h"
#include "engine/rules/protocols.h"

namespace saddle {
namespace {

/// A face of the players' simplices. On it ẋ is the gains less their mean over the face, until a
/// share reaches 0 or an unplayed strategy earns more than that mean.
class Face {
 public:
  Face(StrategicGame& game, const Vector& x) : game_(game), played_(x.size()), x_(x), u_(x) {
    game.payoffs().gains(x, u_);
    const Protocol rule = projection(width());
    for (const Slice own : game.players()) rule.rate(own.of(x), own.of(u_), own.of(played_));
    played_ = (x.array() > 0 || played_.array() > 0).cast<double>();
  }

  void rate(const ConstView& x, View out) { out = played_.cwiseProduct(advantages(x)); }

  double margin(const ConstView& x) {
    const Vector& gained = advantages(x);
    return rounding_ + (played_.array() > 0).select(x, -gained / width()).minCoeff();
  }

 private:
  double width() const { return game_.payoffs().tensors().width(); }

  const Vector& advantages(const ConstView& x) {
    game_.payoffs().gains(x_ = x, u_);
    rounding_ = tie_margin(u_.cwiseAbs().maxCoeff(), width()) / width();
    for (const Slice own : game_.players())
      own.of(u_).array() -= own.of(u_).dot(own.of(played_)) / own.of(played_).sum();
    return u_;
  }

  StrategicGame& game_;
  Vector played_;  // 1 or 0
  Vector x_;
  Vector u_;
  double rounding_ = 0;
};

}  // namespace

std::unique_ptr<Integrator> projection_flow(StrategicGame& game, const Vector& x, Accuracy accuracy,
                                            Integrator::Integrand integrand) {
  const auto regime_at = [&game](Vector& shares) -> Integrator::Regime {
    shares = shares.cwiseMax(0);
    for (const Slice own : game.players()) own.of(shares) /= own.of(shares).sum();
    Face face(game, shares);
    return {[face](const ConstView& z, View out) mutable { face.rate(z, out); },
            [face](const ConstView& z) mutable { return face.margin(z); }};
  };
  return Integrator::switching(regime_at, x, 0.01 / game.payoffs().tensors().width(),
                               accuracy.tolerance, std::move(integrand));
}

}  // namespace saddle
