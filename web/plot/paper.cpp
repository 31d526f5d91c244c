#include "web/plot/paper.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cstdlib>

#include "web/plot/thinning.h"

namespace saddle {
namespace {

/// Takes a length off the start of a text, and sets its unit if it has one. NaN if there is none.
double take_length(std::string_view& text, std::string& unit) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  char* end = nullptr;
  const double length = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0') return kAbsent;
  text.remove_prefix(digits.size());
  for (const std::string_view known : {"mm", "cm", "in", "px"}) {
    if (!text.starts_with(known) || !(unit.empty() || unit == known)) continue;
    unit = known;
    text.remove_prefix(known.size());
  }
  return length;
}

}  // namespace

Eigen::Vector2d PaperSize::in_points() const {
  return extent * (unit == "mm" ? 72 / 25.4 : unit == "cm" ? 72 / 2.54 : unit == "in" ? 72 : 0.75);
}

double PaperSize::scale() const {
  const double least = 7.2 / em_size(TextStyle::small);
  return std::max(least, in_points().cwiseQuotient(Eigen::Vector2d(800, 450)).minCoeff());
}

void Paper::simplify() {
  const float tolerance = size.layout().norm() / 4000;
  for (Panel& panel : panels) {
    for (Mark& mark : panel.marks) {
      if (auto* const stroke = std::get_if<Stroke>(&mark)) saddle::simplify(*stroke, tolerance);
    }
  }
}

bool Paper::has_particles() const {
  const auto is_streaks = [](const Mark& mark) { return std::holds_alternative<Streaks>(mark); };
  return std::ranges::any_of(
      panels, [&](const Panel& panel) { return std::ranges::any_of(panel.marks, is_streaks); });
}

PaperSize read_paper_size(const Node& node) {
  std::string text =
      boost::erase_all_copy(boost::replace_all_copy(node.text(kMaxLabel), "×", "x"), " ");
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [name, label, size] : kPaperPresets) {
    if (text == name) text = size;
  }
  PaperSize size;
  std::string_view rest = text;
  size.extent.x() = take_length(rest, size.unit);
  const bool crossed = rest.starts_with('x');
  rest.remove_prefix(crossed ? 1 : 0);
  size.extent.y() = take_length(rest, size.unit);
  if (!crossed || !rest.empty() || size.extent.hasNaN())
    node.refuse(
        fmt::format("{} is not a size such as 85x70mm, 3.5x3in or 800x560px, nor column, "
                    "two-columns or slide",
                    in_quotes(node.text(kMaxLabel))));
  if (size.unit.empty())
    node.refuse(
        fmt::format("{} is not a size without its unit: mm, cm, in or px", in_quotes(text)));
  const Eigen::Vector2d points = size.in_points();
  if (points.x() < 141 || points.y() < 113)
    node.refuse("type of 7 pt needs at least 50x40mm, which is 189x151px");
  if (points.maxCoeff() > 6000) node.refuse("a side is at most 8000px, which is 2116mm");
  if (points.maxCoeff() > 6 * points.minCoeff())
    node.refuse("one side is at most 6 times the other");
  return size;
}

}  // namespace saddle
