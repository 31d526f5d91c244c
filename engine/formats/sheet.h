#pragma once

#include "engine/families/strategic/payoff_table.h"
#include "engine/scenario/scenario.h"

// Tables from spreadsheets, read as a game or as a GAN's points.
namespace saddle {

/// What a table is to be read as.
enum class TableUse : std::uint8_t { players, population, points };

/// A table that has been split into cells. Its numbers may have a title above them, labels round
/// them, and notes below.
class Sheet {
 public:
  using Rows = std::vector<std::vector<std::string>>;

  /// `points` says that no cell is a pair of payoffs.
  Sheet(Rows rows, bool points);

  Index rows() const { return std::ssize(cells_); }
  Index columns() const { return std::ssize(cells_[0]); }
  bool has_pairs() const { return cells_[0][0].size() == 2; }
  Json scenario(TableUse use) const;

 private:
  std::string title_;
  std::vector<std::string> row_labels_;
  std::vector<std::string> column_labels_;
  std::vector<std::vector<std::vector<Json>>> cells_;  // one number in each, or two
};

/// A game of one population or two players, with its labels.
std::string write_table(const Scenario& scenario);

}  // namespace saddle
