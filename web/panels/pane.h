#pragma once

#include "web/session/session.h"

namespace saddle {

/// Keeps the page's text pane told of where it lies and what it says.
class Pane {
 public:
  explicit Pane(Session& session) : session_(session) {}

  /// An empty box hides the pane. Its summary of the runs is still read aloud.
  void update(const Scene& scene, Box box);

 private:
  /// The scenario, and whether its analysis is concealed.
  using Subject = std::pair<Document::Shared, bool>;

  Session& session_;
  Announcer<PanePlaced> place_;
  Announcer<WordsShown> words_;
  Announcer<FindingsShown> findings_;
  Announcer<StandingsShown> standings_;
  Subject worded_;
  double next_reading_ = 0;
};

}  // namespace saddle
