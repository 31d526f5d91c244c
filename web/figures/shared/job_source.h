#pragma once

#include <any>

#include "engine/studies/orders.h"

namespace saddle {

/// What makes a job start again, beside a change in its request.
enum class Needs : std::uint8_t {
  game,     ///< Only a change of the game.
  numbers,  ///< Any change outside the view and the words: the game, start, runs, seed or stop.
};

/// How a job is wanted, this time.
struct Wanted {
  double goal = 0;
  /// Tells apart jobs of one study that share its work, and spreads them over the workers.
  std::optional<Index> part;
  /// Tells apart jobs of one study that different figures may want at once.
  int variant = 0;
  /// The request is likely to change in a moment, so the job need not be started yet.
  bool wait = false;
};

struct Status : Standing {
  bool reported = false;
  bool stale =
      false;  ///< The report is of an earlier scenario or request, and stands in for the next.

  bool current() const { return reported && !stale; }
  /// Whether there is nothing more to wait for, at this goal.
  bool has_reached(double wanted) const {
    return !error.empty() || (current() && done && goal == wanted);
  }
};

/// A study's latest report, which may be partial or stale. Before the first it is empty.
template <class S>
struct Reported : S::Report, Status {};

/// Holds a job's latest report, and decodes it when it is read.
class Mailbox {
 public:
  const Status& status() const { return status_; }
  void outdate() { status_.stale = true; }
  void deliver(const Reply& reply) {
    status_ = {reply.standing, reply.standing.error.empty()};
    bytes_.resize(reply.kept);
    bytes_.append_range(reply.rest);
    unread_ = true;
  }

  template <class S>
  const Reported<S>& read() {
    auto& latest = decoded_.has_value() ? std::any_cast<Reported<S>&>(decoded_)
                                        : decoded_.emplace<Reported<S>>();
    if (std::exchange(unread_, false)) {
      if (status_.reported) decode<typename S::Report>(bytes_, latest);
      else latest = {};
    }
    static_cast<Status&>(latest) = status_;
    return latest;
  }

 private:
  Status status_;
  Bytes bytes_;
  bool unread_ = false;
  std::any decoded_;
};

/// Where figures get their numbers. A figure asks each time it is drawn, and a job that nobody asks
/// for any more is dropped. The page answers from workers; the command, on the spot.
class JobSource {
 public:
  /// A request, with its type taken off.
  struct Errand {
    std::string_view study;
    StudyTraits traits;
    Bytes request;
    Needs needs;
    Wanted wanted;
  };

  virtual ~JobSource() = default;

  template <class S>
  const Reported<S>& request(const S::Request& request, Needs needs, Wanted wanted = {}) {
    return fetch({kStudyName<S>, S::kTraits, encode(request), needs, wanted}).template read<S>();
  }
  /// Shares the work of a request among the workers.
  template <class S>
  std::vector<const Reported<S>*> request_shares(S::Request whole, Needs needs, int variant = 0) {
    std::vector<const Reported<S>*> parts;
    for (Index part = 0; part < workers(); ++part) {
      whole.share = {part, workers()};
      parts.push_back(&request<S>(whole, needs, {.part = part, .variant = variant}));
    }
    return parts;
  }

  virtual Mailbox& fetch(Errand errand) = 0;
  /// Into how many parts long work should be split.
  virtual int workers() const = 0;
};

/// The mean progress of some jobs. One whose report is stale has made none.
template <class S>
double progress_of(const std::vector<const Reported<S>*>& parts) {
  double sum = 0;
  for (const Status* part : parts) sum += part->current() ? part->progress.value_or(0) : 0;
  return sum / static_cast<double>(parts.size());
}

}  // namespace saddle
