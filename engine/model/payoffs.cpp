#include "engine/model/payoffs.h"

#include "engine/math/dense.h"
#include "engine/math/hermitian.h"
#include "engine/model/game.h"

namespace saddle {
namespace {

/// Seen column-major, a row-major tensor has its last axis down the rows.
auto unfolded(const double* tensor, Index rows, Index columns) {
  return Matrix::Map(tensor, rows, columns);
}

/// Tr R(E⊗F⊗…) for all Hermitian basis matrices E, F, …, one factor at a time.
void write_tensor(const ComplexMatrix& observable, std::span<const Index> dimensions, View out) {
  if (dimensions.size() == 1) return to_coordinates(observable, out);
  const Index n = dimensions[0];
  const Index rest = observable.rows() / n;
  const auto write = [&](Index coordinate, const ComplexMatrix& block) {
    write_tensor(block, dimensions.subspan(1), out.segment(coordinate * rest * rest, rest * rest));
  };
  const auto block = [&](Index i, Index j) {
    return observable.block(i * rest, j * rest, rest, rest);
  };
  for (Index j = 0; j < n; ++j) {
    write(j, block(j, j));
    for (Index i = 0; i < j; ++i) {
      write(off_diagonal_index(n, i, j), (block(i, j) + block(j, i)) * std::sqrt(0.5));
      write(off_diagonal_index(n, i, j) + 1,
            (block(j, i) - block(i, j)) * Complex(0, std::sqrt(0.5)));
    }
  }
}

/// Some rows' part of `opposed_products`. The first rows set the second player's gains.
template <int Rows, bool First>
void opposed_rows(const double* table, Index columns, const double* x, const double* y,
                  double* first, double* second) {
  using V = Simd<double>;
  V::Lanes sums[Rows] = {};
  V::Lanes shares[Rows];
  for (int i = 0; i < Rows; ++i) shares[i] = V::splat(x[i]);
  for (Index j = 0; j < columns; j += 2) {
    const V::Lanes other = V::load(y + j);
    V::Lanes against = First ? V::Lanes{} : V::load(second + j);
    for (int i = 0; i < Rows; ++i) {
      const V::Lanes cells = V::load(table + i * columns + j);
      sums[i] += cells * other;
      against -= cells * shares[i];
    }
    V::store(second + j, against);
  }
  for (int i = 0; i < Rows; ++i) first[i] = V::sum(sums[i]);
}

/// u = (My, −Mᵀx) in one pass over M, which for five qubits a side is larger than the caches.
void opposed_products(const double* table, Index rows, Index columns, const double* x, double* u) {
  opposed_rows<4, true>(table, columns, x, x + rows, u, u + rows);
  for (Index i = 4; i < rows; i += 4)
    opposed_rows<4, false>(table + i * columns, columns, x + i, x + rows, u + i, u + rows);
}

/// Sums a row-major table against a vector, keeping its rows or else its columns.
template <class Cell, class S>
void table_times(const Cell* cells, Index rows, Index columns, bool keeps_rows, const S* other,
                 S* out) {
  if constexpr (!kIsTraced<S>) {
    if (rows * columns > PayoffTensors::kFewCells) {
      const auto table = unfolded(cells, columns, rows);
      if (keeps_rows)
        Vector::Map(out, rows).noalias() = table.transpose() * Vector::Map(other, columns);
      else Vector::Map(out, columns).noalias() = table * Vector::Map(other, rows);
      return;
    }
  }
  if (keeps_rows) {
    for (Index i = 0; i < rows; ++i) out[i] = ordered_dot(cells + i * columns, other, columns);
  } else {
    for (Index j = 0; j < columns; ++j) out[j] = ordered_dot(cells + j, other, rows, columns);
  }
}

}  // namespace

double PayoffTensors::width() const {
  double widest = 0;
  for (const Interval& range : ranges) widest = std::max(widest, range.width());
  return widest > 1e-100 ? widest : 1;
}

double PayoffTensors::rounding() const {
  double largest = width();
  for (const Interval& range : ranges) largest = std::max({largest, -range.low, range.high});
  return 1e-15 * largest / width();
}

PayoffTensors classical_tensors(const std::vector<Index>& counts, std::vector<Vector> cells) {
  PayoffTensors game{.axes = counts, .tensors = std::move(cells)};
  Vector total = Vector::Zero(game.tensors[0].size());
  for (const Vector& tensor : game.tensors) {
    game.ranges.push_back({tensor.minCoeff(), tensor.maxCoeff()});
    total += tensor;
  }
  if (game.population())
    total += unfolded(game.tensors[0].data(), counts[0], counts[0]).transpose().reshaped();
  game.zero_sum = total.maxCoeff() - total.minCoeff() <= 1e-12 * game.width();
  return game;
}

PayoffTensors quantum_tensors(const std::vector<Index>& dimensions,
                              const std::vector<ComplexMatrix>& observables) {
  PayoffTensors game;
  for (const Index n : dimensions) game.axes.push_back(n * n);
  for (const ComplexMatrix& observable : observables) {
    write_tensor(observable, dimensions, game.tensors.emplace_back(observable.size()));
    game.ranges.push_back(spectral_range(observable));
  }
  if (observables.size() == 1) {
    game.tensors.push_back(Vector(-game.tensors[0]));
    game.ranges.push_back({-game.ranges[0].high, -game.ranges[0].low});
    game.zero_sum = true;
    game.opposed = !game.few() && dimensions[0] % 2 == 0 && dimensions[1] % 2 == 0;
    return game;
  }
  ComplexMatrix total = observables[0];
  for (std::size_t i = 1; i < observables.size(); ++i) total += observables[i];
  total.diagonal().array() -= Complex(total(0, 0));
  game.zero_sum = total.cwiseAbs().maxCoeff() <= 1e-12 * game.width();
  return game;
}

template <class S>
PayoffsOf<S>::PayoffsOf(std::shared_ptr<const PayoffTensors> tensors)
    : tensors_(std::move(tensors)),
      players_(slices_of(tensors_->axes)),
      mixed_(players_.back().end()),
      part_(mixed_.size()) {
  if (players_.size() <= 2) return;
  remaining_.resize(tensors_->tensors[0].size());
  summed_.resize(remaining_.size());
}

template <class S>
void PayoffsOf<S>::gains(const Entries& x, Entries& u) {
  if constexpr (!kIsTraced<S>) {
    if (tensors_->opposed)
      return opposed_products(tensors_->tensors[0].data(), players_[0].size, players_[1].size,
                              x.data(), u.data());
  }
  for (int i = 0; i < std::ssize(players_); ++i) contract(i, i, x, u.data() + players_[i].begin);
}

template <class S>
void PayoffsOf<S>::contract_pair(int tensor, int kept, const S* other, S* out) const {
  table_times(tensors_->tensors[tensor].data(), players_[0].size, players_.back().size, kept == 0,
              other, out);
}

template <class S>
void PayoffsOf<S>::contract(int tensor, int kept, const Entries& x, S* out) {
  const auto last = static_cast<int>(players_.size()) - 1;
  if (last <= 1) return contract_pair(tensor, kept, x.data() + players_[last - kept].begin, out);

  const Vector& whole = tensors_->tensors[tensor];
  Index size = whole.size();
  const auto sum_over = [&](int axis) {
    const Slice slice = players_[axis];
    const Index rest = size / slice.size;
    const auto sum = [&](const auto* cells) {
      table_times(cells, axis > kept ? rest : slice.size, axis > kept ? slice.size : rest,
                  axis > kept, x.data() + slice.begin, summed_.data());
    };
    if (axis == (kept == last ? 0 : last)) sum(whole.data());
    else sum(remaining_.data());
    remaining_.swap(summed_);
    size = rest;
  };
  for (int axis = last; axis > kept; --axis) sum_over(axis);
  for (int axis = 0; axis < kept; ++axis) sum_over(axis);
  std::copy_n(remaining_.data(), size, out);
}

// Payoffs are linear in each strategy, so a derivative puts v in the place of that strategy.
template <class S>
void PayoffsOf<S>::derivative_times(const Entries& x, const Entries& v, bool transposed,
                                    ViewOf<S> out) {
  if (tensors_->population()) return contract_pair(0, transposed ? 1 : 0, v.data(), out.data());
  out.setZero();
  for (int moved = 0; moved < std::ssize(players_); ++moved) {
    mixed_ = x;
    players_[moved].of(mixed_) = players_[moved].of(v);
    for (int kept = 0; kept < std::ssize(players_); ++kept) {
      if (kept == moved) continue;
      contract(transposed ? moved : kept, kept, mixed_, part_.data() + players_[kept].begin);
      players_[kept].of(out) += players_[kept].of(part_);
    }
  }
}

template <class S>
Matrix PayoffsOf<S>::derivative(const Vector& x)
  requires(!kIsTraced<S>)
{
  if (players_.size() != 2) {
    return matrix_of_map(x.size(),
                         [&](const Vector& v, Vector& out) { derivative_times(x, v, false, out); });
  }
  const Index n = players_[0].size;
  const Index m = players_[1].size;
  Matrix whole = Matrix::Zero(n + m, n + m);
  whole.topRightCorner(n, m) = unfolded(tensors_->tensors[0].data(), m, n).transpose();
  whole.bottomLeftCorner(m, n) = unfolded(tensors_->tensors[1].data(), m, n);
  return whole;
}

template class PayoffsOf<double>;
template class PayoffsOf<Traced>;

}  // namespace saddle
