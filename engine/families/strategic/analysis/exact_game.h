#pragma once

#include "engine/base/task.h"
#include "engine/families/strategic/payoff_table.h"
#include "engine/families/strategic/strategic_findings.h"
#include "engine/formula/exact.h"

namespace saddle {

/// A table of integers, row by row.
struct IntegerMatrix {
  Index rows = 0;
  Index columns = 0;
  std::vector<Integer> entries;

  IntegerMatrix(Index height, Index width)
      : rows(height), columns(width), entries(height * width) {}
  Integer& operator()(Index row, Index column) { return entries[row * columns + column]; }
  const Integer& operator()(Index row, Index column) const {
    return entries[row * columns + column];
  }
  IntegerMatrix transposed() const;

  /// Clears a column against one entry, without fractions: every entry stays an integer once it is
  /// divided by the previous pivot (Bareiss 1968). The pivot's own row and column are left alone.
  void eliminate(Index row, Index column, const Integer& previous);
};

/// A classical game with each player's payoffs shifted and scaled to integers from 1 up, which
/// changes no equilibrium.
struct ExactGame {
  ExactGame(const ClassicalSpec& spec, const WrittenParameters& parameters);

  PayoffTable table;
  /// A row for each of the first player's strategies, and a column for each profile of the others'.
  std::vector<IntegerMatrix> payoffs;
  /// A payoff is its integer times `unit`, plus `offset`.
  struct Scale {
    Fraction unit;
    Fraction offset;
  };
  std::vector<Scale> scales;
  bool exact = true;  ///< False if irrational payoffs were rounded.

  /// The cells in which each player's strategy is a best reply.
  std::vector<Index> pure_equilibria() const;
};

/// Counts arithmetic, never time, so that where long work stops is the same on every machine.
class Budget {
 public:
  explicit Budget(double units) : total_(units) {}

  /// Charges for so many products of numbers of about this size.
  void spend(Index products, const Integer& typical) {
    const double words = typical == 0 ? 0 : msb(abs(typical)) / 96.0;
    spent_ += static_cast<double>(products) * (1 + words + words * words / 4);
  }
  bool exhausted() const { return spent_ > total_; }
  double used() const { return std::min(spent_ / total_, 1.0); }

 private:
  double total_;
  double spent_ = 0;
};

/// Probabilities in proportion to some weights.
std::vector<Fraction> normalised(const std::vector<Integer>& weights);
ExactShares exact_shares(const std::vector<Fraction>& fractions);

}  // namespace saddle
