#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/json.h"

namespace saddle {

using Columns = std::vector<std::string>;

/// A view of rows of floats in a packet. One that the packet lacks has no rows.
class Table {
 public:
  Table() = default;
  Table(const float* values, Index rows, Index width, std::string_view columns)
      : values_(values), rows_(rows), width_(width), columns_(columns) {}

  Index rows() const { return rows_; }
  Index width() const { return width_; }
  Columns columns() const;
  /// −1 if there is no such column.
  Index column(std::string_view name) const;
  float operator()(Index row, Index column) const { return values_[row * width_ + column]; }
  const float* row(Index index) const { return values_ + index * width_; }
  /// The last value of a column, or NaN if there is none.
  double last(std::string_view name) const;

 private:
  const float* values_ = nullptr;
  Index rows_ = 0;
  Index width_ = 0;
  std::string_view columns_;  // their names, each followed by a space
};

/// What a job reports: a little JSON, and tables in one buffer that crosses between threads whole.
struct Packet {
  Json head = Json::object();
  std::vector<float> values;

  /// Adds a table, and returns its cells to be filled before the next is added.
  std::span<float> add(const std::string& name, Index rows, Index width,
                       const Columns& columns = {});
  /// Adds a table whose rows are the columns of a matrix.
  template <class Derived>
  void add_points(const std::string& name, const Eigen::MatrixBase<Derived>& points) {
    Eigen::MatrixXf::Map(add(name, points.cols(), points.rows()).data(), points.rows(),
                         points.cols()) = points.template cast<float>();
  }
  /// Adds a table from its rows, end to end.
  void add_rows(const std::string& name, std::span<const double> rows, const Columns& columns) {
    std::ranges::copy(
        rows,
        add(name, std::ssize(rows) / std::ssize(columns), std::ssize(columns), columns).begin());
  }
  /// Adds every table of another packet.
  void include(const Packet& other);
  Table table(std::string_view name) const;
};

}  // namespace saddle
