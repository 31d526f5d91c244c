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

  void send(const std::string& type, Json content);

  Session& session_;
  std::map<std::string, Json> sent_;
  Subject worded_;
  double next_reading_ = 0;
};

}  // namespace saddle
