#include "engine/base/json.h"

#include <cmath>

namespace saddle {

Json to_list(const ConstView& vector) {
  Json list = Json::array();
  for (const double value : vector) list.push_back(value + 0.0);  // −0 becomes 0
  return list;
}

Json to_rows(const Matrix& matrix) {
  Json rows = Json::array();
  for (Index i = 0; i < matrix.rows(); ++i) rows.push_back(to_list(matrix.row(i).transpose()));
  return rows;
}

Vector vector_from(const Json& list) {
  Vector vector(std::ssize(list));
  for (Index i = 0; i < vector.size(); ++i) vector[i] = list[i];
  return vector;
}

Matrix matrix_from(const Json& rows) {
  Matrix matrix(std::ssize(rows), rows.empty() ? 0 : std::ssize(rows[0]));
  for (Index i = 0; i < matrix.rows(); ++i) matrix.row(i) = vector_from(rows[i]);
  return matrix;
}

std::string to_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void set_if_finite(Json& object, std::string_view key, double value) {
  if (std::isfinite(value)) object[key] = value + 0.0;
}

}  // namespace saddle
