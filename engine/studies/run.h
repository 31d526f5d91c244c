#pragma once

#include "engine/base/csv.h"
#include "engine/simulation/frame.h"
#include "engine/studies/study.h"

namespace saddle {

struct Answer {
  Question question;
  Json json;  ///< The result, or the weights.
  RunSeries series;
};

/// The series of all, as CSV.
std::string csv_of(const std::vector<Answer>& answers);
/// The JSON of each, in a list.
Json json_of(const std::vector<Answer>& answers);

/// One of the scenario's runs, following the clock.
struct Run : Study {
  static constexpr StudyTraits kTraits{.is_run = true};

  struct Request {
    Index run;
    Vector reference;
  };
  struct Report {
    Frame frame;
    std::optional<Answer> answer;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// One of the scenario's runs to its stop, with nobody watching.
struct WholeRun : Study {
  struct Request {
    Index run;
    Vector reference;
    Question question;  ///< The series, the result, or the result with the weights.
    Step every;         ///< As in a Simulation.
  };
  using Report = Answer;

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// One of the scenario's runs again, from another start.
struct Orbit : Study {
  struct Request {
    Index run;
    Json start;
  };
  struct Report {
    Trail trail;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
