#include "web/plot/theme.h"

namespace saddle {

const Theme& Theme::of(bool dark) {
  constexpr auto hex = Colour::hex;
  static const Theme light_theme{
      .dark = false,
      .page = hex(0xf4f3ef),
      .card = hex(0xffffff),
      .well = hex(0xe8e7e2),
      .rule = hex(0xdddcd6),
      .faint = hex(0x9a9da5),
      .muted = hex(0x5a5f6b),
      .ink = hex(0x1d2129),
      .accent = hex(0x0b63a5),
      .alarm = hex(0xb3261e),
      .palette = {hex(0x0072b2), hex(0xd55e00), hex(0x009e73), hex(0xb8578f), hex(0xd99400),
                  hex(0x3fa7e0), hex(0x4b4f58), hex(0x8a7d1e)}};
  static const Theme dark_theme{
      .dark = true,
      .page = hex(0x111318),
      .card = hex(0x1a1d24),
      .well = hex(0x292d37),
      .rule = hex(0x30343f),
      .faint = hex(0x6b7280),
      .muted = hex(0xa4abb8),
      .ink = hex(0xeceef2),
      .accent = hex(0x62b6f0),
      .alarm = hex(0xff8f85),
      .palette = {hex(0x56b4e9), hex(0xff8a3d), hex(0x2fcf9f), hex(0xe58fc0), hex(0xf0d742),
                  hex(0x7d8cff), hex(0xd5d9e0), hex(0xb5a46a)}};
  return dark ? dark_theme : light_theme;
}

// Lightness changes steadily, so the order survives in grey.
Colour Theme::sequential(double share) const {
  const Colour middle = Colour::hex(dark ? 0x24566b : 0xb5dfd6);
  return share < 0.5 ? card.mixed(middle, 2 * share)
                     : middle.mixed(Colour::hex(dark ? 0x5f7f55 : 0x8fb0d9), 2 * share - 1);
}

}  // namespace saddle
