#include "engine/compiler/kernel.h"

#include <algorithm>

#include "engine/compiler/assembler.h"

namespace saddle {
namespace {

constexpr std::size_t kKeptCodes = 64;

Loader host;

}  // namespace

void set_loader(Loader loader) { host = loader; }

Kernel::Loaded::Loaded(Routine source)
    : routine(std::move(source)),
      loop(host.load != nullptr ? host.load(assemble(routine)) : nullptr) {}

Kernel::Loaded::~Loaded() {
  if (loop != nullptr) host.unload(loop);
}

Kernel::Kernel(Routine routine, std::vector<double> constants) : constants_(std::move(constants)) {
  static std::vector<std::shared_ptr<const Loaded>> recent;
  const auto known = std::ranges::find(recent, routine, &Loaded::routine);
  code_ = known != recent.end() ? *known : std::make_shared<const Loaded>(std::move(routine));
  std::erase(recent, code_);
  recent.insert(recent.begin(), code_);
  if (recent.size() > kKeptCodes) recent.pop_back();
}

}  // namespace saddle
