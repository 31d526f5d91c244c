#pragma once

#include "engine/base/json.h"

namespace saddle {

/// Reads the numbers of one table. What a comma in a cell means is decided from all of its cells
/// together; where they leave it open, the table is refused rather than guessed at.
class SheetNumbers {
 public:
  /// Whether a cell is made of what numbers and pairs are made of, and so is no label.
  static bool looks_numeric(const std::string& cell);

  SheetNumbers(const std::vector<std::string>& cells, bool pairs_possible);

  /// One number, or a pair. Throws a Refusal, without a place, if the cell is neither.
  std::vector<Json> read(const std::string& cell) const;

 private:
  Json number(std::string text) const;

  bool bare_pairs_ = false;     // 3, 0
  bool maybe_pairs_ = false;    // 3,0 in every cell
  bool decimal_comma_ = false;  // 1,5
  bool decimal_point_ = false;  // 1.5
};

}  // namespace saddle
