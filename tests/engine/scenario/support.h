#pragma once

#include "engine/scenario/edits.h"
#include "tests/support.h"

namespace saddle {

/// A scenario that an edit has made, and what the edit said.
struct Edited : Scenario {
  Edited(const Scenario& before, const auto& change) : Edited(made(before, change)) {}

  Json at(const std::string& pointer) const { return json()[Json::json_pointer(pointer)]; }

  Remarks remarks;

 private:
  explicit Edited(const Edit& edit) : Scenario(edit.json), remarks(edit.remarks) {}
  static Edit made(const Scenario& before, const auto& change) {
    Edit edit(before);
    change(edit);
    return edit;
  }
};

inline Json operator""_j(const char* text, std::size_t /*size*/) { return Json::parse(text); }

}  // namespace saddle
