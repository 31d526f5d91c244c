#pragma once

#include <nlohmann/json.hpp>

#include "engine/base/types.h"

namespace saddle {

/// Keeps keys in the order written, so that saved scenarios read top to bottom.
using Json = nlohmann::ordered_json;

Json to_list(const ConstView& vector);
Json to_rows(const Matrix& matrix);
Vector vector_from(const Json& list);
Matrix matrix_from(const Json& rows);

/// The text of a value. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& value);

/// Sets `object[key]` unless the number is NaN or infinite, which no result may hold.
void set_if_finite(Json& object, std::string_view key, double value);

}  // namespace saddle
