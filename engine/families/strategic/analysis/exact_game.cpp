#include "engine/families/strategic/analysis/exact_game.h"

#include <numeric>

#include "engine/math/dense.h"

namespace saddle {

IntegerMatrix IntegerMatrix::transposed() const {
  IntegerMatrix turned(columns, rows);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; ++j) turned(j, i) = (*this)(i, j);
  }
  return turned;
}

void IntegerMatrix::eliminate(Index row, Index column, const Integer& previous) {
  IntegerMatrix& self = *this;
  Integer kept;
  Integer taken;
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns && i != row; ++j) {
      if (j == column) continue;
      multiply(kept, self(i, j), self(row, column));
      kept -= multiply(taken, self(i, column), self(row, j));
      divide_qr(kept, previous, self(i, j), taken);
    }
  }
}

ExactGame::ExactGame(const ClassicalSpec& spec, const WrittenParameters& parameters)
    : table(PayoffTable::of(spec)) {
  ExactReader reader(parameters.cells, parameters.values);
  for (const auto& cells : table.cells) {
    std::vector<Fraction> values;
    values.reserve(cells.size());
    for (const Json& cell : cells) values.push_back(reader.read(cell));
    Integer common = 1;
    for (const Fraction& value : values) {
      if (denominator(value) != 1 && msb(common) <= ExactReader::kMaxBits)
        common = lcm(common, denominator(value));
    }
    // Thousands of unlike denominators would make numbers too long to work with.
    if (msb(common) > ExactReader::kMaxBits) {
      common = Integer(1) << (ExactReader::kMaxBits / 4);
      exact = false;
    }
    IntegerMatrix& own = payoffs.emplace_back(table.counts[0], table.size() / table.counts[0]);
    std::ranges::transform(values, own.entries.begin(), [&](const Fraction& value) {
      return numerator(value) * common / denominator(value);
    });
    const Integer shift = *std::ranges::min_element(own.entries) - 1;
    for (Integer& entry : own.entries) entry -= shift;
    scales.push_back({Fraction(Integer(1), common), Fraction(shift, common)});
  }
  exact = exact && reader.exact();
}

std::vector<Index> ExactGame::pure_equilibria() const {
  std::vector<bool> beaten(table.size());
  Index stride = table.size();
  for (std::size_t player = 0; player < payoffs.size(); ++player) {
    const Index count = table.counts[player];
    const auto& own = payoffs[player].entries;
    stride /= count;
    for (Index first = 0; first < table.size(); ++first) {
      if (first / stride % count != 0) continue;
      const Integer* best = &own[first];
      for (Index s = 1; s < count; ++s) best = &std::max(*best, own[first + s * stride]);
      for (Index s = 0; s < count; ++s)
        beaten[first + s * stride] = beaten[first + s * stride] || own[first + s * stride] < *best;
    }
  }
  std::vector<Index> cells;
  for (Index cell = 0; cell < table.size(); ++cell) {
    if (!beaten[cell]) cells.push_back(cell);
  }
  return cells;
}

std::vector<Fraction> normalised(const std::vector<Integer>& weights) {
  const Integer total = std::accumulate(weights.begin(), weights.end(), Integer());
  std::vector<Fraction> shares;
  shares.reserve(weights.size());
  for (const Integer& weight : weights)
    shares.push_back(weight == 0 ? Fraction() : Fraction(weight, total));
  return shares;
}

ExactShares exact_shares(const std::vector<Fraction>& fractions) {
  ExactShares shares{{}, Vector(fractions.size())};
  for (const Fraction& fraction : fractions) {
    shares.values[std::ssize(shares.fractions)] = to_double(fraction);
    shares.fractions.push_back(fraction_text(fraction));
  }
  return shares;
}

}  // namespace saddle
