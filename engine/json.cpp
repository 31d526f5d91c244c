#include "engine/json.h"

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

Json spectrum_json(const ComplexVector& values, double dust) {
  const auto clean = [&](double part) { return std::abs(part) > dust ? part : 0; };
  Json spectrum = Json::array();
  for (const Complex value : values) spectrum.push_back({clean(value.real()), clean(value.imag())});
  return spectrum;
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

double number_from(const Json& value) {
  if (value.is_number()) return value;
  const auto& text = value.get_ref<const std::string&>();
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return std::strtod(text.c_str(), nullptr);
  // Both parts are scaled down, since either may be too long for a double.
  const std::string denominator = text.substr(slash + 1);
  const std::string scale = "e-" + std::to_string(std::max(std::ssize(denominator) - 15, 0Z));
  const auto part = [&](const std::string& digits) {
    return std::strtod((digits + scale).c_str(), nullptr);
  };
  return part(text.substr(0, slash)) / part(denominator);
}

std::string to_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void set_if_finite(Json& object, const std::string& key, double value) {
  if (std::isfinite(value)) object[key] = value + 0.0;
}

}  // namespace saddle
