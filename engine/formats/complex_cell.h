#pragma once

#include "engine/base/json.h"

namespace saddle {

/// Each part is a number, or a formula in the parameters.
struct ComplexCell {
  Json re;
  Json im;

  bool operator==(const ComplexCell&) const = default;
};

/// A number such as 0.5, -1/3, 2i or 1-0.5j, or a formula such as (a + b*i)/2. The imaginary unit
/// is i, j, I or im. Throws a Refusal without a place.
ComplexCell read_complex_cell(std::string_view text);
/// In a form that reads back exactly.
std::string complex_cell_text(const ComplexCell& cell);

}  // namespace saddle
