#include "commands/preview/watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/diagnostic_text.hpp"
#include "formats/source/escape.hpp"
#include "os/folders.hpp"
#include "os/platform.hpp"

namespace sortie {
namespace {

using namespace std::chrono_literals;

/// Files, each as it was when it was last looked at. Asking after each costs next to nothing, and
/// works on every system, on a network drive and through an editor's save by renaming.
class WatchedFiles {
 public:
  /// Whether any has changed since the last call.
  bool look() {
    bool has_changed = false;
    for (auto& [path, known] : stamps_) {
      const std::optional<os::FileStamp> now = os::stamp_of(path);
      has_changed |= now != known || (now && now->changed != known->changed);
      known = now;
    }
    return has_changed;
  }

  /// Adds files that were read after the time `since`. One that was saved since then may have been
  /// read before that, so it counts as changed.
  void add(const std::vector<std::string>& paths, std::chrono::nanoseconds since) {
    constexpr std::chrono::nanoseconds kClockStep = 20ms;
    for (const std::string& path : paths) {
      std::optional<os::FileStamp> now = os::stamp_of(path);
      if (now && now->changed >= (since - kClockStep).count()) now.reset();
      stamps_.try_emplace(path, now);
    }
  }

  void keep_only(const std::vector<std::string>& sorted_paths) {
    std::erase_if(stamps_, [&](const auto& entry) {
      return !std::ranges::binary_search(sorted_paths, entry.first);
    });
  }

  [[nodiscard]] std::int64_t size() const { return std::ssize(stamps_); }

 private:
  std::map<std::string, std::optional<os::FileStamp>> stamps_;
};

bool is_about_access(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::error &&
         (diagnostic.code == &code::kIo || diagnostic.code == &code::kMissingFile);
}

/// A page on the disk may not read a file, but it may run one. So an open page loads a small script
/// again and again, which tells it the latest version and any mistake.
class Watch {
 public:
  Watch(const Watched& watched, Context& context) : watched_(watched), context_(context) {
    if (!watched.has_pages) return;
    script_.emplace(watched.output + (watched.is_gallery ? "/index.html" : "") + ".watch.js");
    link_.script = file_name_of(script_->path());
  }

  [[noreturn]] void run() {
    context_.notes.write("watching; stop with Ctrl-C\n");
    for (bool is_news = true;; is_news = wait()) draw(is_news);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// True after a change, and false if it is only time to try again.
  bool wait() {
    while (!files_.look()) {
      if (retry_at_ && Clock::now() >= *retry_at_) return false;
      std::this_thread::sleep_for(std::max<Clock::duration>(40ms, files_.size() * 100us));
    }
    // An editor may save in several steps. A file that never rests is drawn all the same.
    for (int tries = 0; tries < 10; ++tries) {
      std::this_thread::sleep_for(20ms);
      if (!files_.look()) break;
    }
    return true;
  }

  void draw(bool is_news) {
    const Clock::time_point start = Clock::now();
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    const page::WatchLink next{link_.script, std::max<std::int64_t>(link_.version + 1, now / 1ms)};
    Files files(context_.files.standard_output());
    Diagnostics found;
    found.follow(watched_.warnings);
    Context own{files, found, context_.notes, context_.progress};
    const bool is_drawn = attempt(found, [&] {
                            watched_.draw(own, next);
                            return Outcome::yes;
                          }) == Outcome::yes;
    // A mistake may have stopped the reading early.
    if (!found.has_errors()) files_.keep_only(files.inputs());
    files_.add(files.inputs(), now);
    const Clock::duration taken = Clock::now() - start;

    // A file that could not be opened is not among the inputs.
    retry_at_.reset();
    if (std::ranges::any_of(found.sorted(), is_about_access))
      retry_at_ = Clock::now() + std::max<Clock::duration>(300ms, 5 * taken);
    std::string message = report::diagnostics_text(found, false);
    is_news |= message != message_;
    if (is_news) {
      message_ = std::move(message);
      context_.notes.write(message_);
    }
    if (is_news && is_drawn) {
      link_ = next;
      context_.notes.write(
          fmt::format("drew {} in {} ms\n", report::escape_line(watched_.output), taken / 1ms));
    }
    if (script_ && (is_news || !is_told_)) tell_pages(script_->path(), found.errors() > 0);
  }

  void tell_pages(const std::string& script, bool has_failed) {
    Files files(context_.files.standard_output());
    Diagnostics found;
    is_told_ = attempt(found, [&] {
                 // Until the first drawing, the page has only the mistake to show.
                 if (link_.version == 0 && !watched_.is_gallery)
                   files.write(watched_.output, page::player_html(watched_.output, {}, link_));
                 const Json news{
                     {"version", link_.version}, {"hasFailed", has_failed}, {"message", message_}};
                 files.write(script, fmt::format("sortieWatch({});\n", json_line(news)));
                 return Outcome::yes;
               }) == Outcome::yes;
    // Windows may refuse to replace the script while a page is reading it.
    if (!is_told_) retry_at_ = Clock::now() + 300ms;
  }

  const Watched& watched_;
  Context& context_;
  std::optional<os::DraftName> script_;  ///< It goes when the watch ends.
  page::WatchLink link_;                 ///< Of the last drawing that was written.
  WatchedFiles files_;
  std::optional<Clock::time_point> retry_at_;
  std::string message_;
  bool is_told_ = true;
};

}  // namespace

void watch(const Watched& watched, Context& context) { Watch(watched, context).run(); }

}  // namespace sortie
