#pragma once

#include "engine/base/refusal.h"
#include "engine/formula/formula.h"

namespace saddle {

/// One `name = expression` of a text that has several.
struct Statement {
  std::string head;
  std::string body;
  int head_offset;
  int body_offset;
};

/// They are set apart by line breaks or semicolons. A line with no = goes on with the last one, and
/// # begins a comment.
std::vector<Statement> statements_of(std::string_view text);
/// Runs work on the part of a text from `offset`, and says where in the text a refusal lies.
void within_text(std::string_view text, int offset, const std::function<void()>& work);

}  // namespace saddle
