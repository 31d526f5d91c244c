#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace saddle {

/// Input that cannot be used: where it is, and why.
struct Refusal : std::runtime_error {
  Refusal(std::string where, std::string why, int at = -1, std::string name = "")
      : std::runtime_error(where.empty() ? why : where + ": " + why),
        place(std::move(where)),
        cause(std::move(why)),
        offset(at),
        undefined(std::move(name)) {}

  Refusal at(std::string where) const { return {std::move(where), cause, offset, undefined}; }

  std::string place;
  std::string cause;
  int offset;             ///< The byte at fault within a formula, or −1.
  std::string undefined;  ///< A name that the formula lacks, if that is the cause.
};

}  // namespace saddle
