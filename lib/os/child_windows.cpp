#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cwctype>

#include "os/child.hpp"
#include "os/windows.hpp"

namespace sortie::os {
namespace {

/// A program splits its own command line. Backslashes are special only before a quote.
std::string quoted_argument(std::string_view word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// Windows ignores the case of the name of a variable or a file.
std::wstring folded_name(const std::string& name) {
  std::wstring key = to_wide(name);
  std::ranges::transform(key, key.begin(), std::towlower);
  return key;
}

std::wstring environment_block(const std::map<std::string, std::string>& variables) {
  std::map<std::wstring, std::string> by_name;
  for (const auto& [name, value] : variables)
    by_name[folded_name(name)] = fmt::format("{}={}", name, value);
  std::wstring block;
  for (const auto& [name, text] : by_name) block += to_wide(text) + L'\0';
  return block;
}

bool is_batch_file(const std::string& path) {
  const std::wstring name = folded_name(path);
  return name.ends_with(L".cmd") || name.ends_with(L".bat");
}

/// What `CreateProcess` is given.
struct Launch {
  std::string program, line;
  std::map<std::string, std::string> environment;
};

/// A batch file is run by cmd.exe, which would act on any % or & in its line. So each word is put
/// in a variable, whose value it does not expand again. Nothing if no batch file can be given a
/// word.
std::optional<Launch> launch_of(const ChildCommand& command) {
  Launch launch{command.program, {}, command.environment};
  std::ranges::replace(launch.program, '/', '\\');
  const bool is_batch = is_batch_file(launch.program);
  std::vector<std::string> words = command.arguments;
  words.insert(words.begin(), launch.program);
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string word = quoted_argument(words[index]);
    if (is_batch) {
      if (words[index].find_first_of("\"\r\n") != std::string::npos) return {};
      launch.environment[fmt::format("SORTIE_WORD_{}", index)] = word;
      word = fmt::format("%SORTIE_WORD_{}%", index);
    }
    launch.line.append(index == 0 ? "" : " ").append(word);
  }
  if (!is_batch) return launch;
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  launch.program = to_utf8(folder) + "\\cmd.exe";
  launch.line = fmt::format("cmd.exe /d /v:off /s /c \"{}\"", launch.line);
  return launch;
}

/// A process in a job of its own, which the system ends when its last handle closes.
class WindowsChild final : public Child {
 public:
  explicit WindowsChild(const ChildCommand& command) : job_(CreateJobObjectW(nullptr, nullptr)) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (CreatePipe(&read_end, &write_end, nullptr, buffer_.size()) == 0) {
      set_errno();
      return;
    }
    errors_.reset(read_end);
    const Handle printed(write_end);
    const Handle nothing = open_handle("NUL", GENERIC_READ | GENERIC_WRITE,
                                       FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
    for (HANDLE given : {printed.get(), nothing.get()})
      SetHandleInformation(given, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = nothing.get(),
                       .hStdOutput = command.hears_output ? printed.get() : nothing.get(),
                       .hStdError = printed.get()};

    const std::optional<Launch> launch = launch_of(command);
    if (!launch) {
      errno = EINVAL;
      return;
    }
    PROCESS_INFORMATION made{};
    // Suspended, so that it starts nothing before it is in the job.
    if (CreateProcessW(
            to_wide(launch->program).c_str(), to_wide(launch->line).data(), nullptr, nullptr, TRUE,
            CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | CREATE_NO_WINDOW,
            environment_block(launch->environment).data(), nullptr, &start, &made) == 0) {
      set_errno();
      return;
    }
    process_.reset(made.hProcess);
    const Handle thread(made.hThread);
    AssignProcessToJobObject(job_.get(), process_.get());
    ResumeThread(thread.get());
  }

  ~WindowsChild() override {
    if (!process_) return;
    TerminateJobObject(job_.get(), 1);
    // Its files cannot be removed until it has gone.
    WaitForSingleObject(process_.get(), 5000);
  }

  [[nodiscard]] bool has_started() const override { return process_ != nullptr; }

  [[nodiscard]] std::optional<ChildEnd> end() const override {
    if (WaitForSingleObject(process_.get(), 0) != WAIT_OBJECT_0) return {};
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    constexpr DWORD kFirstExceptionCode = 0xC0000000;
    return ChildEnd{code >= kFirstExceptionCode ? ChildEnd::How::crashed : ChildEnd::How::exited,
                    static_cast<int>(code)};
  }

  std::string_view read_errors(int patience) override {
    if (waiting_bytes() == 0) WaitForSingleObject(process_.get(), patience);
    DWORD count = 0;
    if (waiting_bytes() > 0)
      ReadFile(errors_.get(), buffer_.data(), buffer_.size(), &count, nullptr);
    return {buffer_.data(), count};
  }

 private:
  [[nodiscard]] DWORD waiting_bytes() const {
    DWORD count = 0;
    PeekNamedPipe(errors_.get(), nullptr, 0, nullptr, &count, nullptr);
    return count;
  }

  Handle job_;
  Handle errors_;
  Handle process_;
  std::array<char, 1 << 16> buffer_{};  ///< As much as the pipe holds.
};

}  // namespace

std::unique_ptr<Child> start_child(const ChildCommand& command) {
  return std::make_unique<WindowsChild>(command);
}

bool can_withhold_network() { return false; }

std::vector<std::string> program_files(const std::string& path) {
  if (is_batch_file(path) || folded_name(path).ends_with(L".exe")) return {path};
  return {path + ".exe", path + ".cmd", path + ".bat"};
}

// There is no such permission: a program is known by its extension.
bool may_execute(const std::string& /*path*/) { return true; }

}  // namespace sortie::os
