#include "tests/fuzz/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  saddle::read_every_way({data, size});
  return 0;
}
