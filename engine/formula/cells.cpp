#include "engine/formula/cells.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

namespace saddle {

Formula read_formula(const Node& node, const Vocabulary& vocabulary) {
  if (!node.json().is_number() && !node.json().is_string())
    node.refuse("a number, or a formula in quotes, is expected here");
  return node.placing([&] {
    return Formula(
        node.json().is_number() ? node.json().dump() : node.json().get_ref<const std::string&>(),
        vocabulary);
  });
}

double read_constant(const Node& node, const Parameters& parameters) {
  const double value = node.json().is_number() ? node.number() : node.placing([&] {
    return read_formula(node, Vocabulary::of(parameters)).value(parameters);
  });
  if (!std::isfinite(value)) node.refuse("this is not a finite number");
  if (std::abs(value) > kMaxMagnitude) node.refuse("this is larger than the limit of 1e15");
  return value;
}

Vector read_constants(const Node& node, Index count, const Parameters& parameters) {
  Vector values(node.expect_list(count, count, "numbers"));
  for (Index i = 0; i < count; ++i) {
    // Naming a place takes longer than reading a number, and a matrix may hold millions.
    const Json& entry = node.json()[i];
    const bool plain = entry.is_number() && std::abs(entry.get<double>()) <= kMaxMagnitude;
    values[i] = plain ? entry.get<double>() : read_constant(node.at(i), parameters);
  }
  return values;
}

Matrix read_constant_rows(const Node& node, Index rows, Index columns,
                          const Parameters& parameters) {
  Matrix matrix(node.expect_list(rows, rows, "rows"), columns);
  for (Index i = 0; i < rows; ++i) matrix.row(i) = read_constants(node.at(i), columns, parameters);
  return matrix;
}

Json negated(const Json& cell) {
  if (cell.is_number_integer()) return -cell.get<std::int64_t>();
  if (cell.is_number()) return 0 - cell.get<double>();
  const std::string& text = cell;
  const bool negative = text.starts_with('-');
  const bool is_sum = text.find_first_of("+-", 1) != std::string::npos || text.contains("−") ||
                      text.contains("–") || text.starts_with('+');
  return is_sum ? "-(" + text + ")" : negative ? text.substr(1) : "-" + text;
}

bool is_decimal(const std::string& text) {
  char* end = nullptr;
  return !text.empty() && text.find_first_not_of("0123456789.-+eE") == std::string::npos &&
         std::isfinite(std::strtod(text.c_str(), &end)) && *end == '\0';
}

// A double holds 15 digits exactly. A longer number stays text, so that none is lost.
Json cell_value(const std::string& text) {
  const std::string plain = boost::replace_all_copy(boost::trim_copy(text), "−", "-");
  const auto digits =
      std::ranges::count_if(plain.substr(0, plain.find_first_of("eE")), boost::is_digit());
  if (!is_decimal(plain) || digits > 15) return boost::trim_copy(text);
  const double value = std::strtod(plain.c_str(), nullptr);
  return value == std::floor(value) && std::abs(value) < 1e15
             ? Json(static_cast<std::int64_t>(value))
             : Json(value);
}

std::string cell_text(const Json& cell) {
  return cell.is_string()           ? cell.get<std::string>()
         : cell.is_number_integer() ? cell.dump()
                                    : fmt::format("{}", cell.get<double>() + 0.0);
}

Json cell_list(const std::string& text) {
  std::string inner = boost::trim_copy_if(text, boost::is_any_of(" \t\n[]"));
  if (inner.starts_with('(') && inner.find(')') == inner.size() - 1)
    inner = inner.substr(1, inner.size() - 2);
  std::vector<std::string> parts;
  boost::split(parts, inner, boost::is_any_of(inner.contains(',') ? "," : " \t\n"),
               boost::token_compress_on);
  Json cells = Json::array();
  for (const std::string& part : parts) cells.push_back(cell_value(part));
  return cells;
}

// A number that was typed has at most 15 digits, and is shown whole.
std::string list_text(const Json& cells) {
  std::string text;
  for (const Json& cell : cells) {
    const bool computed = cell.is_number() && !cell_value(cell_text(cell)).is_number();
    text += (text.empty() ? "" : ", ") +
            (computed ? fmt::format("{:.6g}", cell.get<double>()) : cell_text(cell));
  }
  return text;
}

}  // namespace saddle
