#pragma once

#include "engine/formats/reading.h"

// Numbers as spreadsheets show them: 1.234,5 or 12%. The text has been through `plain_cell`.
namespace saddle {

/// The value of digits with perhaps a sign, a point and an exponent, however many there are.
std::optional<double> decimal_value(const std::string& text);
/// Whether each mark stands where it could be grouping thousands, as in 12,345.
bool groups_thousands(std::string_view text, char mark);
/// Whether the last comma or point of a number can only be its decimal mark.
bool shows_decimal_mark(std::string_view text, char mark);
/// The number or fraction, if the text is one. `comma` decides where the text itself does not.
std::optional<Json> shown_number(std::string text, std::optional<CommaUse> comma);

}  // namespace saddle
