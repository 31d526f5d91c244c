#include "engine/families/strategic/analysis/complementarity.h"

#include "engine/base/setting.h"

namespace saddle {

Complementarity::Complementarity(StrategicGame& game)
    : game_(game), identities_(Matrix::Zero(game.size(), game.count())), offset_(game.size()) {
  Matrix coupling = game.payoffs().derivative(uniform());
  game.payoffs().gains(uniform(), offset_);
  for (int i = 0; i < game.count(); ++i) {
    const Slice diagonal{game.slice(i).begin, game.space(i).dimension()};
    diagonal.of(identities_.col(i)).setOnes();
    diagonal.of(offset_).array() -= diagonal.of(offset_).mean();
    auto rows = coupling.middleRows(diagonal.begin, diagonal.size);
    rows.rowwise() -= rows.colwise().mean().eval();
    auto columns = coupling.middleCols(diagonal.begin, diagonal.size);
    columns.colwise() -= columns.rowwise().mean().eval();
  }
  const double width = game.payoffs().tensors().width();
  offset_ /= width;
  slack_map_.resize(size(), size() + players());
  slack_map_ << -coupling / width, identities_;
}

Vector Complementarity::joined(const auto& part) const {
  Vector whole(size());
  for (int i = 0; i < game_.count(); ++i)
    game_.slice(i).of(whole) = part(game_.space(i), game_.slice(i));
  return whole;
}

Matrix Complementarity::block_diagonal(const auto& map_of) const {
  Matrix whole = Matrix::Zero(size(), size());
  for (int i = 0; i < game_.count(); ++i) {
    const Slice own = game_.slice(i);
    const Space::LinearMap map = map_of(game_.space(i), own);
    whole.block(own.begin, own.begin, own.size, own.size) =
        matrix_of_map(own.size, [&](const Vector& v, Vector& out) { out = map(v); });
  }
  return whole;
}

double Complementarity::top(const Vector& x) const {
  double largest = -kInfinity;
  for (int i = 0; i < game_.count(); ++i)
    largest = std::max(largest, game_.space(i).top(game_.slice(i).of(x)));
  return largest;
}

Vector Complementarity::apply(const Space::Function& f, const Vector& x) const {
  return joined([&](Space& space, Slice own) { return space.apply(f, own.of(x)); });
}

Vector Complementarity::sandwich(const Vector& a, const Vector& v, const Vector& b) const {
  return joined(
      [&](Space& space, Slice own) { return space.sandwich(own.of(a), own.of(b))(own.of(v)); });
}

Matrix Complementarity::sandwich_matrix(const Vector& a, const Vector& b) const {
  return block_diagonal(
      [&](Space& space, Slice own) { return space.sandwich(own.of(a), own.of(b)); });
}

Matrix Complementarity::derivative_matrix(const Space::Slope& slope, const Vector& x) const {
  return block_diagonal(
      [&](Space& space, Slice own) { return space.derivative(slope, own.of(x)); });
}

double Complementarity::room(const Vector& x, const Vector& direction) const {
  const Vector root = apply([](double p) { return 1 / std::sqrt(p); }, x);
  if (!root.allFinite() || !direction.allFinite()) return 0;
  const double fastest = top(-sandwich(root, direction, root));
  return fastest > 0 ? 1 / fastest : kInfinity;
}

}  // namespace saddle
