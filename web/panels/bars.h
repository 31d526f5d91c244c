#pragma once

#include "web/session/session.h"
#include "web/widgets/controls.h"

namespace saddle {

/// The labs, undo, and the ways in and out.
void header_bar(Controls& ui, Session& session, const Scene& scene, Box bar);
/// Play, pause, the timeline and the speed.
void transport_bar(Controls& ui, Session& session, const Scene& scene, Box bar);

}  // namespace saddle
