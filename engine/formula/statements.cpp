#include "engine/formula/statements.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>

namespace saddle {
namespace {

constexpr std::string_view kBlank = " \t\r\n";

/// With spaces in place of comments and of TeX's layout, and line breaks in place of semicolons.
std::string plain_lines(std::string_view written) {
  std::string text(written);
  bool comment = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    comment = text[at] == '#' || (comment && text[at] != '\n');
    if (comment || text[at] == '&' || text[at] == '$') text[at] = ' ';
    else if (text.compare(at, 2, "\\\\") == 0) text.replace(at, 2, " \n");
    else if (text[at] == ';' && (at == 0 || text[at - 1] != '\\')) text[at] = '\n';
  }
  return text;
}

/// Where the first sign of assignment begins and ends.
std::pair<std::size_t, std::size_t> assignment_in(std::string_view line) {
  std::pair<std::size_t, std::size_t> first(std::string_view::npos, 0);
  for (const std::string_view sign : {"=", ":=", "←", "<-", "\\leftarrow", "\\gets"}) {
    if (const std::size_t at = line.find(sign); at < first.first) first = {at, at + sign.size()};
  }
  return first;
}

}  // namespace

std::vector<Statement> statements_of(std::string_view written) {
  const std::string text = plain_lines(written);
  std::vector<Statement> statements;
  for (std::size_t from = 0, to = 0; from < text.size(); from = to + 1) {
    to = std::min(text.find('\n', from), text.size());
    const std::string line = text.substr(from, to - from);
    const std::size_t first = line.find_first_not_of(kBlank);
    const auto [sign, body] = assignment_in(line);
    if (sign != std::string::npos) {
      statements.push_back({boost::trim_copy(line.substr(0, sign)), line.substr(body),
                            static_cast<int>(from + first), static_cast<int>(from + body)});
    } else if (!statements.empty()) {
      statements.back().body += " " + line;
    } else if (first != std::string::npos) {
      statements.push_back({"", line, static_cast<int>(from + first), static_cast<int>(from)});
    }
  }
  return statements;
}

void within_text(std::string_view text, int offset, const std::function<void()>& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    const int at = std::min<int>(offset + std::max(refusal.offset, 0), std::ssize(text));
    const std::string line =
        text.contains('\n')
            ? fmt::format("line {}: ", std::ranges::count(text.substr(0, at), '\n') + 1)
            : "";
    throw Refusal("", line + refusal.cause, at, refusal.undefined);
  }
}

}  // namespace saddle
