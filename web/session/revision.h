#pragma once

#include "engine/scenario/edits.h"
#include "web/session/document.h"

namespace saddle {

/// It may throw a Refusal.
using Change = std::function<void(Edit& edit)>;

/// A scenario that edits have led to.
struct Revision {
  Document::Shared scenario;
  Remarks remarks;
  std::optional<double> moment;  ///< Where one of the edits has put the clock.
};

/// The gallery's entries, as they are written.
struct Gallery {
  std::vector<Json> entries;

  /// An entry's title and notes make claims about its game, so an edit of that game removes them.
  /// Words that are anybody else's stay.
  void withdraw_claims(Edit& edit) const;
};

/// Makes a change, and with it changes the open step of a lesson. Throws a Refusal if the result is
/// invalid.
Revision revised(const Revision& from, const Change& change, const Gallery& gallery);

}  // namespace saddle
