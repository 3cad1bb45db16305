#include "formats/image/png.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>

#include "formats/source/diagnostics.hpp"

namespace sortie::canvas {
namespace {

static_assert(sizeof(Color) == 4, "rows are handed to libpng as they are");

/// What libpng's callbacks share with us. libpng leaves by `longjmp`, so no function it jumps out
/// of may own anything.
struct PngSession {
  png_structp png = nullptr;
  png_infop info = nullptr;
  bool reading = false;
  std::string_view unread;
  std::string written;
  std::array<char, 200> complaint{};

  explicit PngSession(bool to_read) : reading(to_read) {
    const auto on_error = [](png_structp failed, png_const_charp message) {
      auto& text = static_cast<PngSession*>(png_get_error_ptr(failed))->complaint;
      std::snprintf(text.data(), text.size(), "%s", message);
      png_longjmp(failed, 1);
    };
    const auto on_warning = [](png_structp, png_const_charp) {};
    png = (reading ? png_create_read_struct : png_create_write_struct)(PNG_LIBPNG_VER_STRING, this,
                                                                       on_error, on_warning);
    info = png_create_info_struct(png);
  }
  PngSession(const PngSession&) = delete;
  PngSession& operator=(const PngSession&) = delete;
  ~PngSession() {
    reading ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info);
  }

  /// Whether `calls` ran to their end.
  template <class Calls>
  bool survives(Calls calls) {
    if (info == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    calls();
    return true;
  }
};

void take_png_bytes(png_structp png, png_bytep into, std::size_t count) {
  std::string_view& unread = static_cast<PngSession*>(png_get_io_ptr(png))->unread;
  if (count > unread.size()) png_error(png, "it ends too soon");
  std::memcpy(into, unread.data(), count);
  unread.remove_prefix(count);
}

void give_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<PngSession*>(png_get_io_ptr(png))->written.append(bytes, bytes + count);
}

}  // namespace

std::string encode_png(const Image& image) {
  const std::span<const Color> pixels = image.pixels();
  const bool opaque = std::all_of(pixels.begin(), pixels.end(), [](Color c) { return c.a == 255; });
  PngSession session(false);
  const bool done = session.survives([&] {
    png_set_write_fn(session.png, &session, give_png_bytes, [](png_structp) {});
    png_set_IHDR(session.png, session.info, image.width(), image.height(), 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // On flat pictures no filter is both the fastest and the smallest.
    png_set_filter(session.png, 0, PNG_FILTER_NONE);
    png_write_info(session.png, session.info);
    if (opaque) png_set_filler(session.png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image.height(); ++y) {
      png_write_row(session.png, reinterpret_cast<png_const_bytep>(image.row(y).data()));
    }
    png_write_end(session.png, nullptr);
  });
  if (!done) {
    fail_file(code::kIo, {}, std::string("cannot encode a PNG: ") + session.complaint.data());
  }
  return std::move(session.written);
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

Image decode_png(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("version https://git-lfs")) {
    fail_file(code::kSyntax, file, "this is a Git LFS pointer, not a PNG", "run `git lfs pull`");
  }
  if (!is_png(bytes)) {
    fail_file(code::kSyntax, file, "this is not a PNG file",
              bytes.starts_with("\x89PNG")
                  ? "its line ends were converted; put `*.png binary` in .gitattributes"
                  : "");
  }
  PngSession session(true);
  session.unread = bytes;
  const auto require = [&](bool sound) {
    if (sound) return;
    fail_file(code::kSyntax, file, std::string("the PNG is damaged: ") + session.complaint.data());
  };

  require(session.survives([&] {
    png_set_read_fn(session.png, &session, take_png_bytes);
    png_set_user_limits(session.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours has a message.
    png_set_keep_unknown_chunks(session.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(session.png, session.info);
  }));
  const std::int64_t width = png_get_image_width(session.png, session.info);
  const std::int64_t height = png_get_image_height(session.png, session.info);
  check_image_size(static_cast<double>(width), static_cast<double>(height), file);

  // Deflate packs at most 1,032 bytes into one, so a header cannot claim memory with no data.
  const std::size_t stored = png_get_rowbytes(session.png, session.info) * height;
  if (stored / 1032 > bytes.size()) {
    fail_file(code::kSyntax, file, "the PNG is damaged: it ends too soon");
  }

  Image image(width, height);
  require(session.survives([&] {
    png_set_expand(session.png);
    png_set_scale_16(session.png);
    png_set_gray_to_rgb(session.png);
    png_set_add_alpha(session.png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(session.png);
    png_read_update_info(session.png, session.info);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height(); ++y) {
        png_read_row(session.png, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
      }
    }
    png_read_end(session.png, nullptr);
  }));
  return image;
}

}  // namespace sortie::canvas
