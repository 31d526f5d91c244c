#pragma once

#include "web/plot/marks.h"

namespace saddle {

std::string base64(const std::string& bytes);
/// A picture's pixels as a PNG in a data: address, which is how SVG embeds them.
std::string png_address(const Picture& picture);

}  // namespace saddle
