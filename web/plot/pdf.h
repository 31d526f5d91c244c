#pragma once

#include "web/plot/paper.h"

namespace saddle {

/// A PDF's one page, as JSON for `web/api/pdf.ts` to pack: `{"title", "page"}`. A string stands for
/// a name, `{"text"}` for a string, and a dictionary with `stream` or `base64` for a stream.
/// Throws a Refusal if the font lacks a character.
std::string pdf_page_of(const Paper& paper);

}  // namespace saddle
