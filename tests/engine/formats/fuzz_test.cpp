#include <filesystem>

#include "tests/fuzz/readers.h"
#include "tests/support.h"

namespace saddle {
namespace {

/// Changes, drops or repeats a few letters, with others from the same text.
std::string mutated(std::string text, Random& random) {
  for (Index edits = 1 + random.below(3); edits > 0 && !text.empty(); --edits) {
    const Index at = random.below(std::ssize(text));
    const std::string piece = text.substr(random.below(std::ssize(text)), random.below(4));
    text.replace(at, random.below(3), piece);
  }
  return text;
}

// The corpus holds a sample for each reader, and whatever `make fuzz` has found.
TEST(Readers, AcceptOrRefuseTheCorpusAndItsMutations) {
  int accepted = 0;
  for (const auto& file : std::filesystem::directory_iterator(SOURCE_DIR "/tests/fuzz/corpus")) {
    const std::string text = contents_of(file.path());
    Random random(text.size(), Purpose::search);
    for (int round = 0; round < 300; ++round) {
      const std::string input = round == 0 ? text : mutated(text, random);
      ASSERT_NO_THROW(accepted += read_every_way(input)) << input;
    }
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace saddle
