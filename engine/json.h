#pragma once

#include <nlohmann/json.hpp>

#include "engine/math/types.h"

namespace saddle {

/// Keeps keys in the order written, so that saved scenarios read top to bottom.
using Json = nlohmann::ordered_json;

Json to_list(const ConstView& vector);
Json to_rows(const Matrix& matrix);
/// A list of [re, im], in which a part no larger than `dust` is 0.
Json spectrum_json(const ComplexVector& values, double dust);
Vector vector_from(const Json& list);
Matrix matrix_from(const Json& rows);
/// A number, or an exact one of any length as the analyses write it, such as "2/7".
double number_from(const Json& value);

/// The text of a value. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& value);

/// Sets `object[key]` unless the number is NaN or infinite, which no result may hold.
void set_if_finite(Json& object, const std::string& key, double value);

}  // namespace saddle
