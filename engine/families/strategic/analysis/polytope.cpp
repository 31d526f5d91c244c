#include "engine/families/strategic/analysis/polytope.h"

#include <numeric>
#include <unordered_set>

namespace saddle {

Polytope::Polytope(const IntegerMatrix& matrix, int first_variable, int first_row)
    : first_variable_(first_variable),
      first_row_(first_row),
      tableau_(matrix.rows, matrix.columns + 1),
      basic_(matrix.rows),
      nonbasic_(matrix.columns) {
  std::iota(basic_.begin(), basic_.end(), first_row);
  std::iota(nonbasic_.begin(), nonbasic_.end(), first_variable);
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j <= matrix.columns; ++j)
      tableau_(i, j) = j < matrix.columns ? matrix(i, j) : 1;
  }
}

Labels Polytope::basis() const {
  Labels labels;
  for (const int label : nonbasic_) labels.set(label);
  return labels;
}

Labels Polytope::tight() const {
  Labels labels = basis();
  for (Index i = 0; i < tableau_.rows; ++i)
    labels[basic_[i]] = tableau_(i, tableau_.columns - 1) == 0;
  return labels;
}

std::vector<Integer> Polytope::point() const {
  std::vector<Integer> x(nonbasic_.size());
  for (Index i = 0; i < tableau_.rows; ++i) {
    const int variable = basic_[i] - first_variable_;
    if (variable >= 0 && variable < std::ssize(x)) x[variable] = tableau_(i, tableau_.columns - 1);
  }
  return x;
}

// The least ratio, as if the right-hand sides were 1 + ε, 1 + ε², and so on.
Index Polytope::blocking_row(Index column) const {
  const auto order = [&](Index a, Index b, Index j) {
    return (tableau_(a, j) * tableau_(b, column)).compare(tableau_(b, j) * tableau_(a, column));
  };
  const auto blocks_sooner = [&](Index a, Index b) {
    int sign = order(a, b, tableau_.columns - 1);
    for (int slack = first_row_; sign == 0; ++slack) {
      const Index j = std::ranges::find(nonbasic_, slack) - nonbasic_.begin();
      sign = j < std::ssize(nonbasic_) ? order(a, b, j)
                                       : (basic_[a] == slack   ? 1
                                          : basic_[b] == slack ? -1
                                                               : 0);
    }
    return sign < 0;
  };
  Index best = -1;
  for (Index i = 0; i < tableau_.rows; ++i) {
    if (tableau_(i, column) > 0 && (best < 0 || blocks_sooner(i, best))) best = i;
  }
  return best;
}

void Polytope::pivot(Index row, Index column, Budget& budget) {
  tableau_.eliminate(row, column, determinant_);
  for (Index i = 0; i < tableau_.rows; ++i) {
    if (i != row) tableau_(i, column) = -tableau_(i, column);
  }
  std::swap(tableau_(row, column), determinant_);
  std::swap(basic_[row], nonbasic_[column]);
  budget.spend(std::ssize(tableau_.entries), determinant_);
}

int Polytope::release(int label, Budget& budget) {
  const Index column = std::ranges::find(nonbasic_, label) - nonbasic_.begin();
  pivot(blocking_row(column), column, budget);
  return nonbasic_[column];
}

// Depth first. A pivot is undone by making it again.
Task Polytope::enumerate(Vertices& vertices, Budget& budget) {
  std::unordered_set<Labels> seen{basis()};
  std::vector<std::pair<Index, Index>> path;
  for (Index column = 0; !budget.exhausted(); ++column) {
    if (column == std::ssize(nonbasic_)) {
      if (path.empty()) break;
      pivot(path.back().first, column = path.back().second, budget);
      path.pop_back();
      co_yield budget.used();
      continue;
    }
    const Index row = blocking_row(column);
    if (!seen.insert(basis().reset(nonbasic_[column]).set(basic_[row])).second) continue;
    pivot(row, column, budget);
    vertices.try_emplace(tight(), point());
    path.emplace_back(row, std::exchange(column, -1));
    co_yield budget.used();
  }
}

}  // namespace saddle
