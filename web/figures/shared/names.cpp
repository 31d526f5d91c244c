#include "web/figures/shared/names.h"

#include <fmt/format.h>

#include "web/plot/numbers.h"

namespace saddle {
namespace {

/// A name that begins like a number would run into the share before it.
std::string quoted_if_numeric(const std::string& name) {
  return name.find_first_of("0123456789+-.") == 0 || name.starts_with("−") ? "“" + name + "”"
                                                                           : name;
}

}  // namespace

std::string mixture_text(const ExactShares& shares, const std::vector<std::string>& names) {
  std::string text;
  for (Index s = 0; s < std::ssize(names); ++s) {
    const bool exact = !shares.fractions.empty() && shares.fractions[s].size() < 16;
    const std::string share = exact ? shares.fractions[s] : number_text(shares.values[s], 4);
    if (share != "0")
      text += fmt::format("{}{}{}", text.empty() ? "" : " + ", share == "1" ? "" : share + " ",
                          quoted_if_numeric(names[s]));
  }
  return shortened(text, 300);
}

std::string profile_text(const ClassicalSpec& game, const Vector& x) {
  std::string text;
  for (int i = 0; i < game.count(); ++i)
    text += (i > 0 ? "; " : "") + mixture_text({{}, game.slices[i].of(x)}, game.strategies[i]);
  return text;
}

std::string coordinate_name(const GameSpec& game, const std::string& column) {
  const std::vector<Coordinate> all = game.coordinates();
  const auto found = std::ranges::find(all, column, &Coordinate::column);
  return found == all.end() ? column : found->name;
}

}  // namespace saddle
