#include "web/plot/svg.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "web/plot/drawing.h"
#include "web/plot/png.h"
#include "web/plot/printer.h"

namespace saddle {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : text_of(glyphs_of(text, TextStyle::body))) {
    if (letter == '&') out += "&amp;";
    else if (letter == '<') out += "&lt;";
    else if (letter == '>') out += "&gt;";
    else out += letter;
  }
  return out;
}

std::string paint(const char* kind, Colour colour) {
  const std::string solid = fmt::format(R"({}="{}")", kind, colour_text(colour));
  return colour.a == 255 ? solid
                         : fmt::format(R"({} {}-opacity="{:.2f}")", solid, kind, colour.a / 255.0);
}

class SvgPrinter final : public Printer {
 public:
  std::string glyphs;
  std::string body;

 private:
  /// Moves are shorter to write than places. They are between rounded points, so no error adds up.
  static std::string path_data(Line points) {
    std::string data;
    Point last = Point::Zero();
    for (const Point& point : points) {
      const Point rounded = (10 * point).array().round() / 10;
      data += (&point == points.data()       ? "M"
               : &point == points.data() + 1 ? "l"
                                             : " ") +
              pair(rounded - last);
      last = rounded;
    }
    return boost::replace_all_copy(data, " -", "-");
  }

  void enter(Point corner) override {
    body += fmt::format("<g transform=\"translate({})\">\n", pair(corner));
  }
  void leave() override { body += "</g>\n"; }

  void draw(std::span<const Line> lines, Pen pen, bool apart) override {
    std::string data;
    for (const Line line : lines)
      data += (apart && !data.empty() ? R"("/><path d=")" : "") + path_data(line);
    const std::string style =
        fmt::format(R"({} stroke-width="{:.3g}"{})", paint("stroke", pen.colour), pen.width,
                    pen.dashed ? R"( stroke-dasharray="4.5 3.5")" : "");
    body += apart && lines.size() > 1 ? fmt::format("<g {}><path d=\"{}\"/></g>\n", style, data)
                                      : fmt::format("<path d=\"{}\" {}/>\n", data, style);
  }

  // A dot is the round caps of a very short line. Those of one path do not darken each other, so
  // neighbours in the list go to different ones.
  void draw(const Dots& dots) override {
    const std::size_t paths = std::min(dots.points.size(), 16 + dots.points.size() / 32);
    body += fmt::format(R"(<g {} stroke-width="{:.3g}" stroke-linecap="round">)",
                        paint("stroke", dots.colour), 2 * dots.radius);
    for (std::size_t path = 0; path < paths; ++path) {
      body += "<path d=\"";
      for (std::size_t k = path; k < dots.points.size(); k += paths)
        body += fmt::format("M{}h.01", pair(dots.points[k]));
      body += "\"/>";
    }
    body += "</g>\n";
  }

  void draw(const Polygon& polygon) override {
    body += fmt::format("<path d=\"{}Z\" {}/>\n", path_data(polygon.points),
                        paint("fill", polygon.colour));
  }

  void draw(const Ball& ball) override {
    const std::string circle = fmt::format(R"(cx="{:.2f}" cy="{:.2f}" r="{:.2f}")", ball.centre.x(),
                                           ball.centre.y(), ball.radius);
    body += fmt::format(
        R"svg(<radialGradient id="d{0}" gradientUnits="userSpaceOnUse" {1} fx="{2:.2f}" fy="{3:.2f}">)svg"
        R"svg(<stop stop-color="{4}"/><stop offset="1" stop-color="{5}"/></radialGradient><circle {1} fill="url(#d{0})"/>)svg",
        ++definitions_, circle, ball.highlight().x(), ball.highlight().y(), colour_text(ball.lit),
        colour_text(ball.shaded));
  }

  void draw(const Picture& picture) override {
    body += fmt::format(
        R"svg(<clipPath id="d{0}"><path d="{1}Z"/></clipPath><g clip-path="url(#d{0})">)svg"
        R"svg(<image width="1" height="1" preserveAspectRatio="none" transform="matrix({2} {3} {4})"{5} xlink:href="{6}"/></g>)svg",
        ++definitions_, path_data(picture.outline), pair(picture.across), pair(picture.along),
        pair(picture.origin),
        picture.smooth ? ""
                       : R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")",
        png_address(picture));
  }

  // Many programs ignore an embedded font, so letters are drawn as outlines. The text lies unseen
  // over them, to be found and copied. It shows only if the font lacks one of its characters.
  void write(const Label& label, Point start) override {
    const std::vector<Glyph> letters = glyphs_of(label.text, label.type);
    const bool outlined = !std::ranges::contains(letters, 0, &Glyph::index);
    const float size = set_size(label.type);
    body += fmt::format(R"svg(<g {} transform="translate({}){}">)svg", paint("fill", label.colour),
                        pair(start), label.upright ? " rotate(-90)" : "");
    if (outlined)
      body += fmt::format(R"svg(<g transform="scale({0:.4g} -{0:.4g})">{1}</g>)svg", size / 1000,
                          outlines(letters, label.type));
    body += fmt::format(
        "<text font-size=\"{}\" textLength=\"{:.1f}\" "
        "lengthAdjust=\"spacingAndGlyphs\"{}{}>{}</text></g>\n",
        em_size(label.type), text_width(label.text, label.type),
        is_semibold(label.type) ? R"( font-weight="600")" : "",
        outlined ? R"( fill-opacity="0")" : "", escaped(label.text));
  }

  std::string outlines(std::span<const Glyph> letters, TextStyle type) {
    std::string uses;
    for (float x = 0; const Glyph& letter : letters) {
      const float at = std::exchange(x, x + 1000 * letter.advance);
      if (letter.character == ' ') continue;
      const std::string id = fmt::format("{}{}", is_semibold(type) ? 's' : 'r', letter.index);
      if (defined_.insert(id).second)
        glyphs += fmt::format("<path id=\"{}\" d=\"{}\"/>\n", id, glyph_path(letter.index, type));
      uses += fmt::format(R"(<use xlink:href="#{}" x="{:.0f}"/>)", id, at);
    }
    return uses;
  }

  int definitions_ = 0;
  std::set<std::string> defined_;
};

}  // namespace

std::string svg_of(const Paper& paper) {
  SvgPrinter printer;
  for (const Paper::Panel& panel : paper.panels) printer.print(panel);
  const auto& [extent, unit] = paper.size;
  const Point size = paper.size.layout();
  const std::string metadata = paper.scenario.empty()
                                   ? ""
                                   : fmt::format("<metadata id=\"saddle-scenario\">{}</metadata>\n",
                                                 escaped(paper.scenario));
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}{2}" height="{1}{2}" viewBox="0 0 {3:g} {4:g}" fill="none" stroke-linejoin="round" )"
      R"(font-family="'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif">)"
      "\n<title>{5}</title>\n{6}<defs>\n{7}</defs>\n<rect width=\"100%\" height=\"100%\" "
      "fill=\"{8}\"/>\n{9}</svg>\n",
      extent.x(), extent.y(), unit == "px" ? "" : unit, size.x(), size.y(), escaped(paper.title),
      metadata, printer.glyphs, colour_text(paper.ground), printer.body);
}

}  // namespace saddle
