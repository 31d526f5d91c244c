#include "engine/compiler/stages.h"

#include <algorithm>

namespace saddle {
namespace {

constexpr int kStageCycles = 34;

/// For each instruction, the cycles in the longest chain from it to the end of the step.
std::vector<int> heights_of(const std::vector<Routine::Instruction>& code) {
  std::vector<int> heights(code.size());
  for (std::size_t i = code.size(); i-- > 0;) {
    heights[i] += code[i].latency();
    for (int k = 0; k < code[i].arity(); ++k)
      heights[code[i].operand(k)] = std::max(heights[code[i].operand(k)], heights[i]);
  }
  return heights;
}

/// For each height, how many results from above it are used at it or below.
std::vector<int> crossings_of(const std::vector<Routine::Instruction>& code,
                              const std::vector<int>& heights) {
  std::vector<int> lowest = heights;
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (int k = 0; k < code[i].arity(); ++k)
      lowest[code[i].operand(k)] = std::min(lowest[code[i].operand(k)], heights[i]);
  }
  std::vector<int> crossings(std::ranges::max(heights));
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (int height = lowest[i]; height < heights[i] && code[i].arity() > 0; ++height)
      ++crossings[height];
  }
  return crossings;
}

}  // namespace

// Each cut is near its even place, where the fewest results must pass through memory.
std::vector<int> stages_of(const Routine& routine) {
  std::vector<int> stages(routine.code.size());
  if (routine.alone) return stages;
  const std::vector<int> heights = heights_of(routine.code);
  const std::vector<int> crossings = crossings_of(routine.code, heights);
  const auto depth = static_cast<int>(crossings.size());
  const int count = depth / kStageCycles;
  for (int k = 1; k < count; ++k) {
    const auto even = crossings.begin() + depth * k / count;
    const auto cut =
        std::min_element(even - kStageCycles / 4, even + kStageCycles / 4) - crossings.begin();
    for (std::size_t i = 0; i < stages.size(); ++i) stages[i] += heights[i] <= cut ? 1 : 0;
  }
  return stages;
}

}  // namespace saddle
