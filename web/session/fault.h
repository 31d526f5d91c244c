#pragma once

#include "web/session/revision.h"

namespace saddle {

/// Why what was typed in a field does not play.
struct Fault {
  std::string message;
  /// Whether the mistake is in that field. If not, the message says where it is.
  bool own = true;
  std::string formula;    ///< The one that has the mistake, if any does.
  int offset = -1;        ///< The byte at fault within it.
  std::string undefined;  ///< A name that would get past this fault as a parameter.
};

/// Explains why a change to a scenario, made from this text, was refused.
Fault explained(const Refusal& refusal, const Revision& from, const Change& change,
                const std::string& text);

}  // namespace saddle
