#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/rules/moran.h"

namespace saddle {

class StrategicDynamics final : public FieldDynamics {
 public:
  StrategicDynamics(const StrategicSpec& spec, const RunSpec& run, const Conditions& conditions);

  std::unique_ptr<Observer> observer(Vector reference) override;
  using FieldDynamics::process_at;
  std::unique_ptr<Process> process_at(const Vector& w, Tally tally) override;
  Vector position_of(const Vector& x) override { return game().scores(x); }
  /// Only where the strategies are shares.
  void velocity(const Vector& x, Vector& rate) override;
  double time_scale(const Vector& x) override;
  Task find_rests(const Findings& findings, std::vector<Rest>& rests) override;
  StrategicGame& game() override { return static_cast<StrategicGame&>(FieldDynamics::game()); }
  /// Null unless the population is finite.
  const MoranModel* population() const { return population_ ? &*population_ : nullptr; }

 private:
  std::unique_ptr<Integrator> integrator(const Outset& from,
                                         const Integrator::Integrand& integrand) override;
  FlowProcess::Conversion conversion() const override;

  std::optional<MoranModel> population_;
  Protocol protocol_;
  Integrator::Rate share_rate_;  // empty unless the velocity is known in shares
  Vector w_;
  Vector drift_;
};

}  // namespace saddle
