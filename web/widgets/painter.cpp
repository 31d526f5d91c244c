#include "web/widgets/painter.h"

#include <boost/algorithm/string/join.hpp>

#include "web/plot/typeface.h"

namespace saddle {
namespace {

// ImGui's own wrapping would break a number at its decimal point.
std::string broken(std::string_view text, TextStyle type, float width) {
  return boost::join(wrapped(text, width, type), "\n");
}

}  // namespace

void Painter::load_fonts(float pixel_ratio) {
  // The build has already cut the files down to the characters that are wanted.
  static constexpr std::array<ImWchar, 3> everything{0x20, 0x27ff, 0};
  static constexpr std::array<ImWchar, 3> ascii{0x20, 0x7e, 0};
  pixel_ratio_ = pixel_ratio;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines |
                 ImFontAtlasFlags_NoPowerOfTwoHeight;
  for (const TextStyle type :
       {TextStyle::small, TextStyle::body, TextStyle::strong, TextStyle::brand}) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.RasterizerDensity = pixel_ratio;
    config.OversampleH = pixel_ratio < 2.5F ? 2 : 1;
    config.RasterizerMultiply = pixel_ratio < 1.5F ? 1.2F : 1;
    const auto file = font_file(is_semibold(type));
    fonts_[std::to_underlying(type)] = atlas.AddFontFromMemoryTTF(
        const_cast<unsigned char*>(file.data()), static_cast<int>(file.size()), line_size(type),
        &config, type == TextStyle::brand ? ascii.data() : everything.data());
  }
}

ImDrawList& Painter::list() const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list._FringeScale = 1 / pixel_ratio_;
  return list;
}

Point Painter::measure(std::string_view text, TextStyle type, float wrap) const {
  if (wrap > 0) return measure(broken(text, type, wrap) + " ", type);
  const ImFont& font = *fonts_[std::to_underlying(type)];
  return from_im(
             font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()))
      .cwiseMax(Point(0, font.FontSize));
}

// ImGui places text on whole CSS pixels. Its vertices are then moved to put the baseline on a
// whole device pixel, and turned if the label stands upright.
void Painter::text(Label label, float wrap) const {
  if (wrap > 0) label.text = broken(label.text, label.type, wrap);
  const ImFont& font = *fonts_[std::to_underlying(label.type)];
  const Point corner =
      (label.at - label.anchor.cwiseProduct(measure(label.text, label.type))).array().round();
  ImDrawList& out = list();
  const int first = out.VtxBuffer.Size;
  const ImVec4 everywhere(-1e4F, -1e4F, 1e4F, 1e4F);
  font.RenderText(&out, font.FontSize, im(corner), im(label.colour),
                  label.upright ? everywhere : out._CmdHeader.ClipRect, label.text.data(),
                  label.text.data() + label.text.size());

  const auto placed = [&](Point point) {
    return label.upright
               ? Point(label.at + Point(point.y() - label.at.y(), label.at.x() - point.x()))
               : point;
  };
  const Point baseline = placed(corner + Point(0, std::round(font.Ascent)));
  const Point shift = (baseline * pixel_ratio_).array().round().matrix() / pixel_ratio_ - baseline;
  for (int i = first; i < out.VtxBuffer.Size; ++i)
    out.VtxBuffer[i].pos = im(Point(placed(from_im(out.VtxBuffer[i].pos)) + shift));
}

void Painter::line(Box box, std::string text, TextStyle type, Colour colour, float align) const {
  text.resize(std::min<std::size_t>({text.size(), text.find('\n'), 400}));
  if (measure(text, type).x() > box.width() + 1) text = fitted(text, box.width(), type);
  this->text({std::move(text),
              {box.low.x() + align * box.width(), box.centre().y()},
              {align, 0.5F},
              colour,
              type});
}

void Painter::fill(Box box, Colour colour, float rounding) const {
  list().AddRectFilled(im(box.low), im(box.high), im(colour), rounding);
}

void Painter::outline(Box box, Colour colour, float rounding, float width) const {
  list().AddRect(im(box.low), im(box.high), im(colour), rounding, 0, width);
}

void Painter::diamond(Point centre, float radius, Colour colour) const {
  list().AddNgonFilled(im(centre), radius, im(colour), 4);
}

void Painter::disc(Point centre, float radius, Colour colour) const {
  list().AddCircleFilled(im(centre), radius, im(colour), 24);
}

void Painter::icon(Icon icon, Point centre, Colour colour) const {
  ImDrawList& out = list();
  const float flip = icon == Icon::redo ? -1 : 1;
  const auto trace = [&](std::initializer_list<Point> points) {
    for (const Point& point : points)
      out.PathLineTo(im(Point(centre + Point(flip * point.x(), point.y()))));
  };
  const auto stroke = [&](std::initializer_list<Point> points) {
    trace(points);
    out.PathStroke(im(colour), 0, 1.6F);
  };
  const auto solid = [&](std::initializer_list<Point> points) {
    trace(points);
    out.PathFillConvex(im(colour));
  };
  const auto bar = [&](float left, float right) {
    fill({centre + Point(left, -6), centre + Point(right, 6)}, colour, 1);
  };
  switch (icon) {
    case Icon::none: return;
    case Icon::play: return solid({{-4, -7}, {7.5F, 0}, {-4, 7}});
    case Icon::pause: bar(-5, -1.5F); return bar(1.5F, 5);
    case Icon::step: bar(3.5F, 6); return solid({{-6, -6}, {3, 0}, {-6, 6}});
    case Icon::restart: bar(-6, -3.5F); return solid({{6, -6}, {6, 6}, {-3, 0}});
    case Icon::undo:
    case Icon::redo:
      stroke({{-2.5F, -6.5F}, {-6, -3}, {-2.5F, 0.5F}});
      return stroke({{-6, -3},
                     {2, -3},
                     {4.2F, -2.4F},
                     {5.9F, -0.7F},
                     {6.5F, 1.5F},
                     {5.9F, 3.7F},
                     {4.2F, 5.4F},
                     {2, 6},
                     {-2, 6}});
    case Icon::close: stroke({{-4, -4}, {4, 4}}); return stroke({{-4, 4}, {4, -4}});
    case Icon::check: return stroke({{-4, 0}, {-1.3F, 3}, {4, -3.2F}});
    case Icon::open: return stroke({{-4, -1.5F}, {0, 2.5F}, {4, -1.5F}});
    case Icon::folded: return stroke({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::more:
      for (const float x : {-5.5F, 0.0F, 5.5F}) disc(centre + Point(x, 0), 1.5F, colour);
      return;
    case Icon::logo:
      // The rim of z = x² − y², seen from a little above.
      for (const Point& unit : circle(Point::Zero(), 40)) {
        const Point p = unit / 40;
        trace({{12 * (0.92F * p.x() + 0.39F * p.y()),
                4.2F * (0.92F * p.y() - 0.39F * p.x()) - 5.5F * (p.x() * p.x() - p.y() * p.y())}});
      }
      return out.PathStroke(im(colour), ImDrawFlags_Closed, 2);
  }
}

}  // namespace saddle
