#include "engine/formats/edge.h"

#include <algorithm>

namespace saddle {

Edge Edge::along(const SheetLine& line, std::span<const Index> columns) {
  Edge edge;
  for (const Index column : columns) edge.cells_.push_back(&line[column]);
  return edge;
}

Edge Edge::down(std::span<const SheetLine* const> lines, Index column) {
  Edge edge;
  for (const SheetLine* line : lines) edge.cells_.push_back(&(*line)[column]);
  return edge;
}

Edge Edge::rest() const {
  Edge edge = *this;
  if (!cells_.empty()) edge.cells_.erase(edge.cells_.begin());
  return edge;
}

Edge Edge::filled() const {
  Edge edge = *this;
  std::erase_if(edge.cells_, [](const SheetCell* cell) { return cell->empty(); });
  return edge;
}

bool Edge::operator==(const Edge& other) const {
  return std::ranges::equal(cells_, other.cells_, {}, &SheetCell::text, &SheetCell::text);
}

bool Edge::any(CellKind kind) const {
  return std::ranges::contains(cells_, kind, &SheetCell::kind);
}

bool Edge::has_period(Index period) const {
  for (Index k = period; k < size(); ++k) {
    if (cells_[k]->text != cells_[k - period]->text) return false;
  }
  return true;
}

bool Edge::comes_in_twos() const {
  for (Index k = 1; k < size(); k += 2) {
    const SheetCell& first = *cells_[k - 1];
    const SheetCell& second = *cells_[k];
    if (first.text == second.text ? first.empty() : !first.empty() && !second.empty()) return false;
  }
  return size() % 2 == 0;
}

bool Edge::every_step(const auto& test) const {
  std::optional<double> last;
  for (const SheetCell* cell : cells_) {
    const auto value = cell->decimal();
    if (!value || (last && !test(*value - *last))) return false;
    last = value;
  }
  return last.has_value();
}

bool Edge::rises() const {
  return every_step([](double step) { return step > 0; });
}

bool Edge::falls() const {
  return every_step([](double step) { return step < 0; });
}

bool Edge::steps_evenly() const {
  if (size() < 3 || (!rises() && !falls())) return false;
  const double first = *cells_[1]->decimal() - *cells_[0]->decimal();
  return every_step([&](double step) { return std::abs(step - first) < 1e-9 * std::abs(first); });
}

bool Edge::counts() const {
  return every_step([](double step) { return step == 1; }) &&
         (cells_[0]->text == "0" || cells_[0]->text == "1");
}

}  // namespace saddle
