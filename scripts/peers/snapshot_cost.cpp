// Prints the processor seconds of one `sortie preview FILE`, from reading the file to the encoded
// PNG, and then of libpng alone writing the same pixels: with no filter, which is its fastest
// lossless setting at the same level of compression, and with its defaults.
#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "commands/preview/preview.hpp"
#include "formats/image/png.hpp"

namespace {

template <class Work>
double min_seconds(Work work) {
  double min = 1e9;
  for (int i = 0; i < 25; ++i) {
    const std::clock_t start = std::clock();
    work();
    min = std::min(min, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return min;
}

void write_with_libpng(const std::vector<png_byte>& rgb, int width, int height, int filters) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, nullptr, [](png_structp, png_bytep, std::size_t) {}, [](png_structp) {});
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, 0, filters);
  png_write_info(png, info);
  for (int y = 0; y < height; ++y) png_write_row(png, &rgb[3 * width * y]);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
}

}  // namespace

int main(int count, char** arguments) {
  using namespace sortie;
  if (count != 2) return 2;
  PreviewJob job;
  job.inputs = {arguments[1]};
  job.output = "-";
  job.play.threads = 1;
  std::string bytes;
  const double whole = min_seconds([&] {
    StringWriter out;
    Files files(out);
    Diagnostics diagnostics;
    Progress silent;
    Context context{files, diagnostics, out, silent};
    job.run(context);
    bytes = std::move(out.text);
  });

  const Image image = canvas::decode_png(bytes, "snapshot");
  std::vector<png_byte> rgb;
  for (const canvas::Color pixel : image.pixels())
    rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});
  const auto alone = [&](int filters) {
    return min_seconds([&] { write_with_libpng(rgb, image.width(), image.height(), filters); });
  };
  fmt::print("{} {} {}\n", whole, alone(PNG_FILTER_NONE), alone(PNG_ALL_FILTERS));
}
