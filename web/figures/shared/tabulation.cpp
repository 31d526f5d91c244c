#include "web/figures/shared/tabulation.h"

#include "web/figures/shared/names.h"

namespace saddle {

void tabulate_trail(Figure& figure, const Scene& scene, const std::string& series,
                    const Trail& trail, const Columns& columns) {
  if (!scene.theme.tabulated) return;
  Columns all{std::string(column::kStep), std::string(column::kTime)};
  all.append_range(columns);
  std::vector<std::pair<std::string, Index>> named;
  for (const std::string& column : all)
    named.emplace_back(coordinate_name(scene.game(), column), trail.line.column(column));
  const auto add = [&](const Table& table, Index row) {
    Records::Cells cells;
    for (const auto& [name, column] : named) cells.push_back({name, table(row, column)});
    figure.numbers.add(series, cells);
  };
  for (Index row = 0; row < trail.line.rows(); ++row) {
    const bool tangled = std::isnan(trail.line(row, 0));
    for (Index sample = 0; tangled && sample < trail.samples.rows(); ++sample)
      add(trail.samples, sample);
    if (!tangled) add(trail.line, row);
  }
}

}  // namespace saddle
