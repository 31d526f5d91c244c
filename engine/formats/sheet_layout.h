#pragma once

#include "engine/formats/sheet_plan.h"

// Where each outcome's payoffs are, in a table that gives two.
namespace saddle {

/// Drops the caption and labels of a second matrix from the middle of the entries.
void close_gaps(SheetPlan& plan);
/// Unless the layout is known, takes the likely one, and doubts any but the plain.
void find_layout(SheetPlan& plan, const Sheet& sheet);

/// The entries of a plan, by the outcome that they belong to.
class Outcomes {
 public:
  /// Refuses entries that do not make whole outcomes, and matrices that are labelled differently.
  explicit Outcomes(const SheetPlan& plan);

  Index rows() const { return rows_.count; }
  Index columns() const { return columns_.count; }
  /// How many cells an outcome has.
  int cells() const { return rows_.second + columns_.second > 0 ? 2 : 1; }
  Spot at(Index row, Index column, int cell) const;
  /// None if all would be empty.
  std::vector<std::string> row_labels() const;
  std::vector<std::string> column_labels() const;

 private:
  struct Axis {
    Index count;
    Index stride = 1;
    Index second = 0;  ///< How far the second cell is from the first.

    Axis(Index entries, bool alternates, bool halved, const char* name);
    Index at(Index k, int cell) const { return k * stride + cell * second; }
    std::vector<std::string> labels(const auto& label_at) const;
  };

  void check_second_labels() const;

  const SheetPlan& plan_;
  Axis rows_;
  Axis columns_;
};

}  // namespace saddle
