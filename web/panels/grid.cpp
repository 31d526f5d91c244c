#include "web/panels/grid.h"

#include <imgui_internal.h>

#include "web/plot/numbers.h"

namespace saddle {
namespace {

constexpr float kCellHeight = 28;
constexpr float kScrollbar = 12;
/// A wider text is cut, and shown whole when the pointer is on it.
constexpr float kWidestField = 124;

void measure_texts(const Grid& grid, const Painter& paint, FormMemory::Table& table) {
  const auto width = [&](Index row, Index column, int field) {
    return std::min(
        paint.measure(abridged(grid.text(row, column, field)), TextStyle::body).x() + 10,
        kWidestField);
  };
  table.field_width = 30;
  table.heading_width = grid.headings ? 30 : 0;
  for (Index row = 0; row < grid.rows; ++row) {
    if (grid.headings) table.heading_width = std::max(table.heading_width, width(row, -1, 0));
    for (Index k = 0; k < grid.columns * grid.fields; ++k)
      table.field_width = std::max(table.field_width,
                                   width(row, k / grid.fields, static_cast<int>(k % grid.fields)));
  }
  for (Index column = 0; grid.headings && column < grid.columns; ++column)
    table.field_width =
        std::max(table.field_width, width(-1, column, 0) / static_cast<float>(grid.fields));
}

/// A grid's cells in its window, which must be the current one.
class GridWindow {
 public:
  GridWindow(const Grid& grid, Controls& ui, FormMemory::Table& table, Point corner, Point cell)
      : grid_(grid),
        ui_(ui),
        table_(table),
        corner_(corner),
        cell_(cell),
        window_(*ImGui::GetCurrentWindow()) {}

  // The keyboard meets the headings first, so that Tab leads from one payoff to the next.
  void draw() {
    const std::optional<Index> focus = std::exchange(table_.focus, std::nullopt);
    const Index headings = grid_.headings ? grid_.columns + grid_.rows : 0;
    for (Index place = 0; place < headings + grid_.rows * grid_.columns; ++place) {
      // The focus and its neighbours are kept when out of sight, so that the keyboard can scroll
      // on.
      const bool kept = focus && std::abs(place - *focus) <= 1;
      const bool typing = ui_.typing();
      if (place >= headings)
        draw_cell((place - headings) / grid_.columns, (place - headings) % grid_.columns, kept);
      else if (place >= grid_.columns) draw_cell(place - grid_.columns, -1, kept);
      else draw_cell(-1, place, kept);
      if (!typing && ui_.typing()) table_.focus = place;
    }
  }

 private:
  void draw_cell(Index row, Index column, bool kept) {
    const Point origin = from_im(window_.Pos);
    Box box = Box::at(origin, corner_);
    Point covered = Point::Zero();
    for (const auto& [axis, index] : {std::pair{0, column}, {1, row}}) {
      if (index < 0) continue;
      covered[axis] = corner_[axis];
      box.low[axis] +=
          corner_[axis] + cell_[axis] * static_cast<float>(index) - window_.Scroll[axis];
      box.high[axis] = box.low[axis] + cell_[axis];
    }
    const Box sight{origin + covered, from_im(window_.InnerRect.Max)};
    if (!kept && ((box.high.array() <= sight.low.array()).any() ||
                  (box.low.array() >= sight.high.array()).any()))
      return;
    // ImGui scrolls a focused cell clear of these margins.
    window_.DecoInnerSizeX1 = covered.x();
    window_.DecoInnerSizeY1 = covered.y();
    ImGui::PushClipRect(im(sight.low), im(sight.high), true);
    grid_.cell(row, column, box.inset(1));
    ImGui::PopClipRect();
  }

  const Grid& grid_;
  Controls& ui_;
  FormMemory::Table& table_;
  Point corner_;  // the headings' width and height
  Point cell_;
  ImGuiWindow& window_;
};

}  // namespace

void Grid::draw(Form& form) const {
  FormMemory& memory = form.memory();
  FormMemory::Table& table = memory.tables[name];
  if (table.measured_on.lock().get() != &form.scenario() || table.variant != variant) {
    measure_texts(*this, form.ui().paint(), table);
    table.measured_on = form.shared_scenario();
    table.variant = variant;
  }
  const Point corner(std::ceil(table.heading_width), headings ? kCellHeight : 0);
  const Point count(columns, rows);
  const float height = corner.y() + kCellHeight * count.y();
  const float tallest =
      std::max(4 * kCellHeight, memory.enlarged ? form.height() - 150
                                                : std::min(form.height() - 60, 10 * kCellHeight));
  const float bar = height > tallest ? kScrollbar : 0;
  const float least = std::ceil(table.field_width * static_cast<float>(fields)) + 2;
  const float wanted = corner.x() + least * count.x() + bar;
  memory.wanted_width = std::max(memory.wanted_width, wanted + 2 * Form::kMargin);

  const float width = std::clamp(wanted, form.row(0, 0).width(), form.wide_row(0, 0).width());
  const Point cell(std::max(least, std::floor((width - corner.x() - bar) / count.x())),
                   kCellHeight);
  const Box box =
      form.wide_row(std::min(height, tallest) + (wanted > width ? kScrollbar : 0)).cut_left(width);
  ImGui::SetCursorScreenPos(im(box.low));
  ImGui::SetNextWindowContentSize(im(Point(corner + cell.cwiseProduct(count))));
  ImGui::BeginChild(name.c_str(), im(box.size()), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_HorizontalScrollbar);
  form.ui().scroll_by_touch();
  GridWindow(*this, form.ui(), table, corner, cell).draw();
  ImGui::EndChild();
  form.faults();
  if (wanted <= width && bar == 0 && !memory.enlarged) return;
  // It works in a locked section too, as it changes nothing but the view.
  const bool locked = form.ui().lock(false);
  if (form.buttons({{name + ".enlarge",
                     memory.enlarged ? "Give the figures their room" : "Enlarge the table"}}))
    memory.enlarged = !memory.enlarged;
  form.ui().lock(locked);
}

}  // namespace saddle
