#pragma once

#include "engine/families/verdict.h"

namespace saddle {

/// Part of what the analysis found. In each line, what follows a line break is its detail.
struct Section {
  std::string heading;
  std::vector<std::string> lines;

  bool operator==(const Section&) const = default;
};
BOOST_DESCRIBE_STRUCT(Section, (), (heading, lines))

using TextLines = std::vector<std::string>;
using Sections = std::vector<Section>;

/// How many entries of a list are put into words.
inline constexpr std::size_t kListed = 24;

/// Adds nothing if there are no lines.
void add_section(Sections& sections, const std::string& heading, const TextLines& lines);
/// The first few, on a line of their own.
std::string eigenvalues_text(const Spectrum& spectrum);
/// The label, perhaps after "not" or "undecided whether".
std::string verdict_text(Verdict verdict, const std::string& label);

}  // namespace saddle
