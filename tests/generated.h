#pragma once

#include <fstream>

#include "tests/support.h"

namespace saddle {

/// Checks a file that `make reference` writes, or under that command writes it.
inline void expect_generated(const std::string& file, const std::string& text) {
  const std::string path = SOURCE_DIR "/" + file;
  if (std::getenv("WRITE_REFERENCE") != nullptr) std::ofstream(path) << text;
  EXPECT_EQ(contents_of(path), text) << "run `make reference`";
}

}  // namespace saddle
