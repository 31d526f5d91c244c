#include "web/plot/svg.h"

#include <fmt/format.h>

#include <Eigen/LU>
#include <map>
#include <ranges>

#include "web/plot/drawing.h"
#include "web/plot/png.h"

namespace saddle {
namespace {

/// SVG cannot fade along a path, so a fading mark is drawn in this many shades.
constexpr float kShades = 24;

/// XML has no way to write most control characters, so they become spaces.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : text) {
    if (letter == '&') out += "&amp;";
    else if (letter == '<') out += "&lt;";
    else if (letter == '>') out += "&gt;";
    else out += static_cast<unsigned char>(letter) < 0x20 ? ' ' : letter;
  }
  return out;
}

std::string pair(Point point) {
  return fmt::format("{:g} {:g}", std::round(point.x() * 100) / 100 + 0.0F,
                     std::round(point.y() * 100) / 100 + 0.0F);
}

std::string paint(const char* kind, Colour colour) {
  const std::string solid = fmt::format(R"({}="{}")", kind, colour_text(colour));
  return colour.a == 255 ? solid
                         : fmt::format(R"({} {}-opacity="{:.2f}")", solid, kind, colour.a / 255.0);
}

std::string path_data(std::span<const Point> points) {
  std::string data;
  for (const Point& point : points) data += (data.empty() ? "M" : " ") + pair(point);
  return data;
}

class SvgWriter {
 public:
  std::string text;

  void operator()(const Stroke& stroke) {
    const auto shade = [&](std::size_t i) {
      return stroke.opacity.empty() ? 1 : std::round(stroke.opacity[i] * kShades) / kShades;
    };
    for (std::size_t from = 0, to = 1; to < stroke.points.size(); from = to++) {
      while (to + 1 < stroke.points.size() && shade(to) == shade(from)) ++to;
      line(path_data(std::span(stroke.points).subspan(from, to - from + 1)), stroke.pen,
           shade(from));
    }
  }

  void operator()(const Dots& dots) {
    text += fmt::format("<g {}>", paint("fill", dots.colour));
    for (const Point& point : dots.points)
      text += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.3g}"/>)", point.x(), point.y(),
                          dots.radius);
    text += "</g>\n";
  }

  // A comet's mean opacity is half that of its head.
  void operator()(const Streaks& streaks) {
    std::map<float, std::string> shades;
    for (const auto& [head, tail, opacity] : streaks.streaks) {
      shades[std::round(opacity * kShades)] +=
          fmt::format("M{:.1f} {:.1f} {:.1f} {:.1f}", head.x(), head.y(), tail.x(), tail.y());
    }
    for (const auto& [shade, data] : shades) line(data, streaks.pen, 0.6F * shade / kShades);
  }

  void operator()(const Polygon& polygon) {
    text += fmt::format("<path d=\"{}Z\" {}/>\n", path_data(polygon.points),
                        paint("fill", polygon.colour));
  }

  void operator()(const Band& band) {
    Polygon outline{band.upper, band.colour};
    outline.points.append_range(band.lower | std::views::reverse);
    (*this)(outline);
  }

  void operator()(const Ball& ball) {
    const std::string circle = fmt::format(R"(cx="{:.2f}" cy="{:.2f}" r="{:.2f}")", ball.centre.x(),
                                           ball.centre.y(), ball.radius);
    text += fmt::format(
        R"svg(<radialGradient id="d{0}" gradientUnits="userSpaceOnUse" {1} fx="{2:.2f}" fy="{3:.2f}">)svg"
        R"svg(<stop stop-color="{4}"/><stop offset="1" stop-color="{5}"/></radialGradient><circle {1} fill="url(#d{0})"/>)svg",
        ++definitions_, circle, ball.highlight().x(), ball.highlight().y(), colour_text(ball.lit),
        colour_text(ball.shaded));
  }

  void operator()(const Picture& picture) {
    text += fmt::format(
        R"svg(<clipPath id="d{0}"><path d="{1}Z"/></clipPath><g clip-path="url(#d{0})">)svg"
        R"svg(<image width="1" height="1" preserveAspectRatio="none" transform="matrix({2} {3} {4})"{5} xlink:href="{6}"/></g>)svg",
        ++definitions_, path_data(picture.outline), pair(picture.across), pair(picture.along),
        pair(picture.origin),
        picture.smooth ? ""
                       : R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")",
        png_address(picture));
  }

  // The baseline is placed by hand, since drawing programs ignore `dominant-baseline`.
  void operator()(const Label& label) {
    const float size = em_size(label.type);
    const char* anchor = label.anchor.x() < 0.25F   ? "start"
                         : label.anchor.x() < 0.75F ? "middle"
                                                    : "end";
    const std::string turn =
        label.upright ? fmt::format(R"svg( transform="rotate(-90 {})")svg", pair(label.at)) : "";
    text += fmt::format(
        "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" text-anchor=\"{}\" {}{}{}>{}</text>\n",
        label.at.x(), label.at.y() + size * (0.31F + 1.4F * (0.5F - label.anchor.y())), size,
        anchor, paint("fill", label.colour), is_semibold(label.type) ? R"( font-weight="600")" : "",
        turn, escaped(label.text));
  }

 private:
  void line(const std::string& data, Pen pen, float opacity) {
    if (opacity == 0) return;
    text += fmt::format("<path d=\"{}\" fill=\"none\" {} stroke-width=\"{:.3g}\"{}/>\n", data,
                        paint("stroke", pen.colour.faded(opacity)), pen.width,
                        pen.dashed ? R"( stroke-dasharray="4.5 3.5")" : "");
  }

  int definitions_ = 0;
};

std::string document(Point size, Colour ground, const std::string& head, const std::string& body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" stroke-linejoin="round" )"
      R"(font-family="'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif">)"
      "\n{2}<rect width=\"{0}\" height=\"{1}\" fill=\"{3}\"/>\n{4}</svg>\n",
      size.x(), size.y(), head, colour_text(ground), body);
}

}  // namespace

std::string svg_of(const SvgSheet& sheet, const Figure& figure) {
  SvgWriter writer;
  for (const Mark& mark : sheet.headings) std::visit(writer, mark);
  writer.text += fmt::format("<g transform=\"translate({})\">\n", pair(sheet.corner));
  for (const Mark& mark : figure.marks) std::visit(writer, mark);
  const std::string head =
      fmt::format("<title>{}</title>\n<metadata id=\"saddle-scenario\">{}</metadata>\n",
                  escaped(sheet.title), escaped(sheet.scenario));
  return document(sheet.size, sheet.ground, head, writer.text + "</g>\n");
}

std::string wordless_svg(const Figure& figure, Colour ground) {
  SvgWriter writer;
  for (const Mark& mark : figure.marks) {
    if (!std::holds_alternative<Label>(mark)) std::visit(writer, mark);
  }
  return document(figure.size, ground, "", writer.text);
}

}  // namespace saddle
