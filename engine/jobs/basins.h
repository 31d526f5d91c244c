#pragma once

// Basins of attraction are numbered from 0. These two numbers stand for the rest.
namespace saddle {

/// Comes to rest, but at none of the numbered ends, as along a continuum.
inline constexpr int kOtherEnds = -1;
/// Cycles, diverges, or is still moving when the time is up.
inline constexpr int kNoEnd = -2;

}  // namespace saddle
