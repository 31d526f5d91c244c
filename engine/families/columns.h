#pragma once

#include <string_view>

// The names of the measures in a run's series, which its CSV and a lesson's live numbers use too.
namespace saddle {

namespace column {

inline constexpr std::string_view kStep = "step";
inline constexpr std::string_view kTime = "time";

// Games of strategies. Those of one player are numbered, as in `payoff.1`.
inline constexpr std::string_view kGap = "gap";
inline constexpr std::string_view kAverageGap = "averageGap";
inline constexpr std::string_view kDistance = "distance";
inline constexpr std::string_view kRelativeEntropy = "relativeEntropy";
inline constexpr std::string_view kCoupling = "coupling";
inline constexpr std::string_view kPayoff = "payoff";
inline constexpr std::string_view kEntropy = "entropy";
inline constexpr std::string_view kPurity = "purity";
inline constexpr std::string_view kRegret = "regret";
inline constexpr std::string_view kFirstEigenvalue = "firstEigenvalue";
inline constexpr std::string_view kChange = "change";
inline constexpr std::string_view kChangeIdentity = "changeIdentity";
inline constexpr std::string_view kChangeLower = "changeLower";
inline constexpr std::string_view kChangeUpper = "changeUpper";
/// Goes before a coordinate's column.
inline constexpr std::string_view kAverage = "average.";

// Smooth games.
inline constexpr std::string_view kFieldNorm = "fieldNorm";
inline constexpr std::string_view kHamiltonian = "hamiltonian";
inline constexpr std::string_view kLoss = "loss";

// GANs.
inline constexpr std::string_view kModes = "modes";
inline constexpr std::string_view kQuality = "quality";
inline constexpr std::string_view kDiscriminatorLoss = "discriminatorLoss";
inline constexpr std::string_view kGeneratorLoss = "generatorLoss";
inline constexpr std::string_view kDivergence = "divergence";

}  // namespace column

}  // namespace saddle
