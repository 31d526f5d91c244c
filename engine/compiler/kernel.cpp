#include "engine/compiler/kernel.h"

#include <algorithm>

#include "engine/compiler/assembler.h"
#include "engine/compiler/scheduler.h"

namespace saddle {
namespace {

constexpr std::size_t kKeptCodes = 64;

Loader host;

}  // namespace

void set_loader(Loader loader) { host = loader; }

Kernel::Loaded::Loaded(Routine source) : routine(std::move(source)) {
  if (host.load == nullptr) return;
  Folded form = folded(routine);
  const Routine ordered = scheduled(form.routine);
  loop = host.load(assemble(ordered));
  if (loop != nullptr) width = ordered.slots;
  twins = std::move(form.twins);
}

Kernel::Loaded::~Loaded() {
  if (loop != nullptr) host.unload(loop);
}

Kernel::Kernel(Routine routine, std::vector<Constant> constants)
    : constants_(std::move(constants)) {
  static std::vector<std::shared_ptr<const Loaded>> recent;
  const auto known = std::ranges::find(recent, routine, &Loaded::routine);
  code_ = known != recent.end() ? *known : std::make_shared<const Loaded>(std::move(routine));
  std::erase(recent, code_);
  recent.insert(recent.begin(), code_);
  if (recent.size() > kKeptCodes) recent.pop_back();
}

void Kernel::run(double* slots, int pairs, int steps, double* stream) const {
  if (!is_compiled()) return interpret(routine(), slots, pairs, steps, stream);
  for (const auto& [first, second] : code_->twins) slots[2 * first + 1] = slots[2 * second];
  code_->loop(slots, pairs, steps, stream);
  for (const auto& [first, second] : code_->twins) slots[2 * second] = slots[2 * first + 1];
}

}  // namespace saddle
