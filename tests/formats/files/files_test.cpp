#include <catch2/catch.hpp>
#include <filesystem>

#include "formats/files/paths.hpp"
#include "os/folders.hpp"
#include "support/support.hpp"

using namespace sortie;
namespace fs = std::filesystem;

TEST_CASE("an output appears only at its commit") {
  const test::TempFolder folder;
  const std::string path = folder.write("out.txt", "old");
  for (const bool flushed : {false, true}) {
    test::Workspace job;
    auto output = job.files.create(path);
    output->write("new");
    if (flushed) output->flush();
    output.reset();
    CHECK(folder.read("out.txt") == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
  }
  test::Workspace().files.write(path, "new");
  CHECK(folder.read("out.txt") == "new");
}

TEST_CASE("a symlink is followed and a mode is kept") {
  const test::TempFolder folder;
  const std::string target = folder.write("real.txt", "old");
  fs::permissions(target, fs::perms::owner_all);
  fs::create_symlink("real.txt", folder.path("link.txt"));
  fs::create_symlink("later.txt", folder.path("dangling.txt"));
  test::Workspace job;
  job.files.write(folder.path("link.txt"), "new");
  job.files.write(folder.path("dangling.txt"), "made");
  CHECK(fs::is_symlink(folder.path("link.txt")));
  CHECK(folder.read("real.txt") == "new");
  CHECK(folder.read("later.txt") == "made");
  CHECK(fs::status(target).permissions() == fs::perms::owner_all);
}

TEST_CASE("an input is never overwritten by accident") {
  const test::TempFolder folder;
  const std::string path = folder.write("in.json", "{}");
  fs::create_symlink("in.json", folder.path("alias.json"));
  test::Workspace job;
  const auto opened_first = job.files.create(path);
  job.files.fork(job.out).read_text(path);
  const std::string refusal = "the output would overwrite an input";
  CHECK(test::thrown_by([&] { opened_first->commit(); }).message == refusal);
  CHECK(test::thrown_by([&] { job.files.write(folder.path("alias.json"), ""); }).message ==
        refusal);
  CHECK(folder.read("in.json") == "{}");
  job.files.write(path, "[]", InPlace::yes);
  CHECK(folder.read("in.json") == "[]");
}

TEST_CASE("a stamp tells saves within a second apart, and outlasts a rename") {
  const test::TempFolder folder;
  const std::string path = folder.write("a.txt", "old");
  const std::optional<os::FileStamp> first = os::stamp_of(path);
  const std::string moved = folder.path("b.txt");
  fs::rename(path, moved);
  CHECK(os::stamp_of(moved) == first);
  fs::last_write_time(moved, fs::last_write_time(moved) + std::chrono::milliseconds(1));
  CHECK(os::stamp_of(moved) != first);
  CHECK_FALSE(os::stamp_of(path));
  CHECK_FALSE(os::stamp_of(folder.path()));

  CHECK(os::list_folder(folder.path(), os::Stamps::yes).entries.at(0).stamp == os::stamp_of(moved));
  CHECK(os::list_folder(path).error == std::errc::no_such_file_or_directory);
}

TEST_CASE("text that is not UTF-8 is refused at its place") {
  const auto refusal = [](const std::string& bytes) {
    return test::thrown_by([&] { require_utf8(Source("a.json", bytes)); });
  };
  const Diagnostic shift_jis = refusal("{\n\"é\x93\x47\"}");
  CHECK(shift_jis.message == "byte 0x93 is not UTF-8");
  CHECK(shift_jis.position.line == 2);
  CHECK(shift_jis.position.column == 3);
  CHECK(refusal("\xff\xfe{").message == "the file is UTF-16, not UTF-8");
  CHECK(refusal(std::string("{\0}", 3)).position.column == 2);
  CHECK(refusal("cut \xe6\x95").position.column == 5);
}

TEST_CASE("a lone CR ends a line only in a file that has no LF") {
  const auto place_of_x = [](const std::string& text) {
    const Source source("a", text);
    const Diagnostic found =
        diagnose(code::kSyntax, source.span(text.find('x'), text.find('x') + 1), "");
    return std::to_string(found.position.line) + ":" + std::to_string(found.position.column) + " " +
           found.excerpt;
  };
  CHECK(place_of_x("a\r\rb x\rc") == "3:3 b x");
  CHECK(place_of_x("a\n\nb x\nc") == "3:3 b x");
  CHECK(place_of_x("a\r\n\r\nb x\r\nc") == "3:3 b x");
  CHECK(place_of_x("a\nb\rc x\n") == "2:5 b\rc x");
  CHECK(place_of_x("b\rc x\n") == "1:5 b\rc x");
}

TEST_CASE("positions count lines and characters, wherever the checkpoints fall") {
  const std::string line_end = GENERATE(as<std::string>{}, "\n", "\r\n", "\r");
  std::string text = "\ufeff";
  std::vector<std::pair<std::size_t, Position>> expected;
  for (std::int64_t line = 1; line < 60; ++line) {
    for (std::int64_t column = 1; column < line * 9; ++column) {
      expected.push_back({text.size(), {line, column}});
      text += column % 3 == 0 ? "弾" : "a";
    }
    text += line_end;
  }
  const Source source("a", text);
  CHECK(std::all_of(expected.begin(), expected.end(), [&](const auto& place) {
    const Position found = source.position(place.first);
    return found.line == place.second.line && found.column == place.second.column;
  }));
}
