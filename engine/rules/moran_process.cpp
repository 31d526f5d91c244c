#include "engine/rules/moran_process.h"

namespace saddle {
namespace {

class MoranProcess final : public ProcessOf<double> {
 public:
  MoranProcess(const MoranModel& model, StrategicGame& game, const Vector& w, Tally tally,
               Random::Path path)
      : ProcessOf(w),
        game_(game),
        size_(model.spec().size),
        population_(model, model.counts_near(game.play(w)), path),
        tally_(std::move(tally)),
        sums_(Vector::Zero(tally_.size)) {
    locate();
  }

  std::unique_ptr<Process> clone() const override { return std::make_unique<MoranProcess>(*this); }
  std::size_t bytes() const override { return 3 * w_.size() * (w_.size() + 2) * sizeof(double); }

  void advance(Step goal, Step effort) override {
    if (!population_.is_absorbed()) goal = std::min(goal, steps_ + effort);
    while (steps_ < goal) {
      const bool still = population_.is_absorbed();
      const Step end =
          still || sums_.size() == 0 ? goal : std::min(goal, (steps_ / size_ + 1) * size_);
      add_to_tally(generations_begun(end) - generations_begun(steps_));
      population_.breed(steps_ = end);
      locate();
    }
    time_ = static_cast<double>(steps_) / static_cast<double>(size_);
  }

  // Once it is absorbed, generations are counted rather than added, so that the sums do not depend
  // on where it paused.
  double tallied(Vector& sums) const override {
    sums = sums_;
    if (still_generations_ > 0) sums += static_cast<double>(still_generations_) * when_still_;
    return static_cast<double>(generations_begun(steps_));
  }

 private:
  Step generations_begun(Step steps) const { return (steps + size_ - 1) / size_; }

  void add_to_tally(Step generations) {
    if (generations == 0 || sums_.size() == 0) return;
    if (!population_.is_absorbed()) return tally_.add(game_, 0, w_, sums_.data());
    if (still_generations_ == 0) tally_.add(game_, 0, w_, when_still_.setZero(sums_.size()).data());
    still_generations_ += generations;
  }

  void locate() {
    for (Index i = 0; const int count : population_.counts())
      w_[i++] = count > 0 ? std::log(count / static_cast<double>(size_)) : kMasked;
  }

  StrategicGame& game_;
  Step size_;
  Population population_;
  Tally tally_;
  Vector sums_;
  Vector when_still_;
  Step still_generations_ = 0;
};

}  // namespace

std::unique_ptr<Process> moran_process(const MoranModel& model, StrategicGame& game,
                                       const Vector& w, Tally tally, Random::Path path) {
  return std::make_unique<MoranProcess>(model, game, w, std::move(tally), path);
}

}  // namespace saddle
