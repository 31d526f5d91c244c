#include "web/plot/pdf.h"

#include <fmt/ranges.h>

#include <map>

#include "engine/base/json_text.h"
#include "web/plot/drawing.h"
#include "web/plot/png.h"
#include "web/plot/printer.h"

namespace saddle {
namespace {

std::array<double, 3> pdf_levels(Colour colour) {
  return {colour.r / 255.0, colour.g / 255.0, colour.b / 255.0};
}

/// Viewers may blur any image, so one with sharp cells gets several pixels for each.
Json pdf_image(const Picture& picture) {
  const Index times = picture.smooth ? 1 : 1 + 400 / std::max(picture.columns, picture.rows());
  const Index width = times * picture.columns;
  const Index height = times * picture.rows();
  std::string colours;
  std::string opacities;
  for (Index k = 0; k < width * height; ++k) {
    const auto [r, g, b, a] =
        picture.pixels[k / width / times * picture.columns + k % width / times];
    colours.append({static_cast<char>(r), static_cast<char>(g), static_cast<char>(b)});
    opacities += static_cast<char>(a);
  }
  const auto image = [&](const char* space, const std::string& bytes) {
    return Json{{"Type", "XObject"},
                {"Subtype", "Image"},
                {"Width", width},
                {"Height", height},
                {"ColorSpace", space},
                {"BitsPerComponent", 8},
                {"Interpolate", picture.smooth},
                {"base64", base64(bytes)}};
  };
  Json whole = image("DeviceRGB", colours);
  if (opacities.find_first_not_of('\xFF') != std::string::npos)
    whole["SMask"] = image("DeviceGray", opacities);
  return whole;
}

/// The glyphs of one weight that a page uses, by their index.
using UsedGlyphs = std::map<int, Glyph>;

/// What lets a reader search and copy the text. Every character of the font fits one UTF-16 unit.
std::string unicode_map(const UsedGlyphs& used) {
  std::string map =
      "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n/CMapName /Saddle def "
      "/CMapType 2 def\n"
      "1 begincodespacerange <0000> <FFFF> endcodespacerange\n";
  for (const auto& [index, glyph] : used)
    map += fmt::format("1 beginbfchar <{:04X}> <{:04X}> endbfchar\n", index,
                       static_cast<std::uint32_t>(glyph.character));
  return map + "endcmap CMapName currentdict /CMap defineresource pop end end";
}

Json pdf_font(bool strong, const UsedGlyphs& used) {
  const char* name = strong ? "SourceSans3-Semibold" : "SourceSans3-Regular";
  const auto file = font_file(strong);
  Json widths = Json::array();
  for (const auto& [index, glyph] : used) {
    widths.push_back(index);
    widths.push_back(Json::array({std::round(1000 * glyph.advance)}));
  }
  const Json descriptor{
      {"Type", "FontDescriptor"},
      {"FontName", name},
      {"Flags", 4},
      {"FontBBox", {-300, -400, 1300, 1030}},
      {"ItalicAngle", 0},
      {"Ascent", 1000},
      {"Descent", -326},
      {"CapHeight", 660},
      {"StemV", strong ? 115 : 84},
      {"FontFile2",
       {{"Length1", file.size()}, {"base64", base64(std::string(file.begin(), file.end()))}}}};
  const Json system{
      {"Registry", {{"text", "Adobe"}}}, {"Ordering", {{"text", "Identity"}}}, {"Supplement", 0}};
  const Json glyphs{{"Type", "Font"},
                    {"Subtype", "CIDFontType2"},
                    {"BaseFont", name},
                    {"CIDSystemInfo", system},
                    {"CIDToGIDMap", "Identity"},
                    {"FontDescriptor", descriptor},
                    {"W", widths}};
  return {{"Type", "Font"},
          {"Subtype", "Type0"},
          {"BaseFont", name},
          {"Encoding", "Identity-H"},
          {"DescendantFonts", Json::array({glyphs})},
          {"ToUnicode", {{"stream", unicode_map(used)}}}};
}

class PdfPrinter final : public Printer {
 public:
  // The layout's y runs downward, and a page's upward.
  explicit PdfPrinter(const Paper& paper)
      : points_(paper.size.in_points()),
        content_(fmt::format("{0:.6f} 0 0 -{0:.6f} 0 {1:.3f} cm 1 j\n", paper.size.scale(),
                             points_.y())) {
    draw(Polygon{Box{Point::Zero(), paper.size.layout()}.inset(-1).corners(), paper.ground});
  }

  Json page() {
    for (const auto& [strong, used] : fonts_)
      resources_["Font"][strong ? "Strong" : "Plain"] = pdf_font(strong, used);
    return {{"Type", "Page"},
            {"MediaBox", {0, 0, points_.x(), points_.y()}},
            {"Resources", resources_},
            {"Group", {{"S", "Transparency"}, {"CS", "DeviceRGB"}}},
            {"Contents", {{"stream", content_}}}};
  }

 private:
  void enter(Point corner) override { content_ += fmt::format("q 1 0 0 1 {} cm\n", pair(corner)); }
  void leave() override { content_ += "Q\n"; }

  /// Begins a mark, which `leave` ends.
  void take_colour(Colour colour) {
    content_ += fmt::format("q {0:.3f} rg {0:.3f} RG ", fmt::join(pdf_levels(colour), " "));
    if (colour.a == 255) return;
    const std::string name = fmt::format("A{}", colour.a);
    resources_["ExtGState"][name] = {{"CA", colour.a / 255.0}, {"ca", colour.a / 255.0}};
    content_ += fmt::format("/{} gs ", name);
  }

  std::string add_resource(const char* kind, Json resource) {
    const std::string name = fmt::format("R{}", resources_[kind].size());
    resources_[kind][name] = std::move(resource);
    return name;
  }

  void trace(Line line) {
    for (const Point& point : line)
      content_ += pair(point) + (&point == line.data() ? " m " : " l ");
  }

  void draw(std::span<const Line> lines, Pen pen, bool apart) override {
    take_colour(pen.colour);
    content_ += fmt::format("{:.2f} w {}", pen.width, pen.dashed ? "[4.5 3.5] 0 d " : "");
    for (const Line& line : lines) {
      if (apart && &line != lines.data()) content_ += "S\n";
      trace(line);
    }
    content_ += "S Q\n";
  }

  // A dot is the round caps of a very short line.
  void draw(const Dots& dots) override {
    take_colour(dots.colour);
    content_ += fmt::format("1 J {:.2f} w\n", 2 * dots.radius);
    for (const Point& point : dots.points)
      content_ += fmt::format("{0:.1f} {1:.1f} m {0:.1f}1 {1:.1f} l S\n", point.x(), point.y());
    leave();
  }

  void draw(const Polygon& polygon) override {
    if (polygon.points.empty()) return;
    take_colour(polygon.colour);
    trace(polygon.points);
    content_ += "f Q\n";
  }

  void draw(const Ball& ball) override {
    const Json blend{{"FunctionType", 2},
                     {"Domain", {0, 1}},
                     {"N", 1},
                     {"C0", pdf_levels(ball.lit)},
                     {"C1", pdf_levels(ball.shaded)}};
    const Point light = ball.highlight();
    content_ +=
        fmt::format("/{} sh\n", add_resource("Shading", {{"ShadingType", 3},
                                                         {"ColorSpace", "DeviceRGB"},
                                                         {"Function", blend},
                                                         {"Coords",
                                                          {light.x(), light.y(), 0, ball.centre.x(),
                                                           ball.centre.y(), ball.radius}}}));
  }

  // An image fills the unit square, with its first row at the top.
  void draw(const Picture& picture) override {
    content_ += "q ";
    trace(picture.outline);
    content_ += fmt::format("W n {} {} {} cm /{} Do Q\n", pair(picture.across),
                            pair(-picture.along), pair(picture.origin + picture.along),
                            add_resource("XObject", pdf_image(picture)));
  }

  void write(const Label& label, Point start) override {
    const bool strong = is_semibold(label.type);
    std::string codes;
    for (const Glyph& glyph : glyphs_of(label.text, label.type)) {
      if (glyph.index == 0)
        throw Refusal("", fmt::format("The PDF's font has no {}, which is in {}. Change that text, "
                                      "or save an SVG or a PNG.",
                                      in_quotes(text_of({&glyph, 1})), in_quotes(label.text)));
      fonts_[strong].emplace(glyph.index, glyph);
      codes += fmt::format("{:04X}", glyph.index);
    }
    take_colour(label.colour);
    content_ += fmt::format("BT /{} {:.2f} Tf {} {} Tm <{}> Tj ET Q\n", strong ? "Strong" : "Plain",
                            set_size(label.type), label.upright ? "0 -1 -1 0" : "1 0 0 -1",
                            pair(start), codes);
  }

  Eigen::Vector2d points_;
  std::string content_;
  Json resources_ = Json::object();
  std::map<bool, UsedGlyphs> fonts_;
};

}  // namespace

std::string pdf_page_of(const Paper& paper) {
  PdfPrinter printer(paper);
  for (const Paper::Panel& panel : paper.panels) printer.print(panel);
  return to_text(Json{{"title", paper.title}, {"page", printer.page()}});
}

}  // namespace saddle
