#pragma once

#include "web/panels/form.h"

namespace saddle {

/// A Hermitian matrix of the scenario, entry by entry. Nothing is drawn for one that is too large.
struct MatrixEditor {
  std::string name;
  const Json& matrix;
  /// The matrix as an edit has it so far.
  std::function<Json(Edit& edit)> get;
  Form::Setter set;

  void draw(Form& form) const;
};

}  // namespace saddle
