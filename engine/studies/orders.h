#pragma once

#include "engine/studies/study.h"

// What the page and its workers say to each other.
namespace saddle {

/// The scenario that later jobs work on.
struct SetScenario {
  Json experiment;
};
struct StartJob {
  int id;
  std::string study;
  Bytes request;
  double goal;
  Question question;
};
struct MoveJob {
  int id;
  double goal;
  Question question;
};
/// Stops a job where it is, or lets it go on.
struct HoldJob {
  int id;
  bool held;
};
struct CancelJob {
  int id;
};
using Order = std::variant<SetScenario, StartJob, MoveJob, HoldJob, CancelJob>;

/// How a job stood when it last reported.
struct Standing {
  double goal = 0;
  bool done = false;
  std::optional<double> progress;
  double interval = 0;  ///< The seconds until its next report, at least.
  std::string error;    ///< If there is one, the job has ended, and has no report.
};

struct Reply {
  int id;
  Standing standing;
  /// The report is the first so many bytes of the job's last one, followed by `rest`.
  std::size_t kept = 0;
  Bytes rest;
};

}  // namespace saddle
