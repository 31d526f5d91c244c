#include "web/figures/png.h"

#include <boost/beast/core/detail/base64.hpp>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/crc.hpp>

namespace saddle {
namespace {

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  return big_endian(data.size()) + body + big_endian(crc.checksum());
}

/// A raw deflate stream, between zlib's header and its Adler-32 sum.
std::string zlib_stream(const std::string& data) {
  namespace zlib = boost::beast::zlib;
  zlib::deflate_stream stream;
  std::string packed(stream.upper_bound(data.size()), '\0');
  zlib::z_params buffers{.next_in = data.data(),
                         .avail_in = data.size(),
                         .next_out = packed.data(),
                         .avail_out = packed.size()};
  boost::system::error_code end;
  stream.write(buffers, zlib::Flush::finish, end);
  packed.resize(buffers.total_out);

  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;
  for (const unsigned char byte : data) {
    sum = (sum + byte) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  return "\x78\x9c" + packed + big_endian(sum_of_sums << 16 | sum);
}

}  // namespace

std::string png_address(const Picture& picture) {
  std::string rows;
  for (Index row = 0; row < picture.rows(); ++row) {
    rows += '\0';  // no filter
    rows.append(reinterpret_cast<const char*>(&picture.pixels[row * picture.columns]),
                4 * picture.columns);
  }
  const std::string rgba_8_bit{8, 6, 0, 0, 0};
  const std::string png =
      "\x89PNG\r\n\x1a\n" +
      chunk("IHDR", big_endian(picture.columns) + big_endian(picture.rows()) + rgba_8_bit) +
      chunk("IDAT", zlib_stream(rows)) + chunk("IEND", "");

  namespace base64 = boost::beast::detail::base64;
  std::string text(base64::encoded_size(png.size()), '\0');
  base64::encode(text.data(), png.data(), png.size());
  return "data:image/png;base64," + text;
}

}  // namespace saddle
