#include "engine/studies/streamlines.h"

#include <map>
#include <ranges>

namespace saddle {
namespace {

/// Each curve stops where it comes too near another, after Jobard and Lefer (1997).
class StreamlinesJob final : public TaskJob<Streamlines> {
 public:
  StreamlinesJob(const Scenario& scenario, const Request& view)
      : field_(scenario, view), spacing_(field_.region().dimension() == 2 ? 0.042 : 0.16) {}

 private:
  using Q = Region::Point;
  using Path = std::vector<Q>;
  using Cell = std::array<int, 3>;

  static constexpr double kStride = 0.004;
  static constexpr int kSeeds = 600;

  Task run() override {
    Random random(0, Purpose::display);
    for (int seed = 0; seed < kSeeds; ++seed) {
      const Q q = field_.region().sample(random);
      if (crowded(q, spacing_)) continue;
      Path path = trace(q, -1);
      std::ranges::reverse(path);
      if (path.size() < 2 || path.front() != q)
        path.append_range(trace(q, 1) | std::views::drop(1));
      if (static_cast<double>(path.size()) * kStride > 2 * spacing_) keep(path);
      co_yield static_cast<double>(seed) / kSeeds;
    }
  }

  Path trace(const Q& seed, double direction) {
    const auto heading = [&](const Q& q) -> Q {
      return field_.region().contains(q) ? (direction * field_.at(q)).normalized() : Q::Zero();
    };
    Path path{seed};
    for (Q q = seed; path.size() < 900;) {
      const Q first = heading(q);
      const Q second = heading(q + kStride / 2 * first);
      q += kStride * second;
      // A curve ends where it turns sharply, which happens only at a rest point or the region's
      // edge.
      if (first.dot(second) < 0.8 || !field_.region().contains(q) || crowded(q, spacing_ / 2))
        break;
      const bool closes = path.size() > 8 && (q - seed).norm() < kStride;
      path.push_back(closes ? seed : q);
      if (closes || meets_itself(path)) break;
    }
    return path;
  }

  /// A spiral would wind on for ever. The first points are spared, so that a loop can close.
  bool meets_itself(const Path& path) const {
    const auto spared = static_cast<std::size_t>(spacing_ / kStride);
    for (std::size_t i = spared; i + 3 * spared < path.size(); i += 2) {
      if ((path[i] - path.back()).norm() < spacing_ / 3) return true;
    }
    return false;
  }

  Cell cell_of(const Q& q) const {
    return {static_cast<int>(q.x() / spacing_), static_cast<int>(q.y() / spacing_),
            static_cast<int>(q.z() / spacing_)};
  }

  bool crowded(const Q& q, double distance) const {
    const Cell home = cell_of(q);
    for (int k = 0; k < 27; ++k) {
      const auto found =
          taken_.find({home[0] + k % 3 - 1, home[1] + k / 3 % 3 - 1, home[2] + k / 9 - 1});
      if (found == taken_.end()) continue;
      if (std::ranges::any_of(found->second,
                              [&](const Q& other) { return (other - q).norm() < distance; }))
        return true;
    }
    return false;
  }

  void keep(const Path& path) {
    RegionLine& line = report_.lines.emplace_back();
    for (const Q& q : path) {
      line.emplace_back(q.cast<float>());
      taken_[cell_of(q)].push_back(q);
    }
  }

  RegionField field_;
  double spacing_;
  std::map<Cell, Path> taken_;
};

}  // namespace

std::unique_ptr<AnyJob> Streamlines::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<StreamlinesJob>(scenario, request);
}

}  // namespace saddle
