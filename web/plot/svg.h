#pragma once

#include "web/plot/paper.h"

namespace saddle {

std::string svg_of(const Paper& paper);

}  // namespace saddle
