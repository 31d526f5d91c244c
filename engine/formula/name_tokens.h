#pragma once

#include "engine/formula/tokens.h"

namespace saddle {

/// What a written name means: a name that is defined, a function or a constant, or else a product
/// of those. A name that is none of these is left as it is. `next` is the character after it.
std::vector<Token> name_tokens(const Term& name, char next, const Vocabulary& vocabulary);

}  // namespace saddle
