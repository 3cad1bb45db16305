// Stands in for the other programs that sortie.exe meets: Excel, a console and Godot.
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace {

PROCESS_INFORMATION start(std::wstring line) {
  STARTUPINFOW options{.cb = sizeof options};
  PROCESS_INFORMATION made{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &options,
                     &made) == 0) {
    std::exit(99);
  }
  return made;
}

DWORD wait_for(const PROCESS_INFORMATION& process) {
  DWORD code = 0;
  WaitForSingleObject(process.hProcess, 60'000);
  GetExitCodeProcess(process.hProcess, &code);
  return code;
}

std::wstring command_in_environment() { return _wgetenv(L"HELPER_COMMAND"); }

/// Runs the command while it holds a file as Excel does: others may only read it.
int hold(const std::string& file) {
  CreateFileA(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING,
              0, nullptr);
  return static_cast<int>(wait_for(start(command_in_environment())));
}

/// Runs the command in a console of its own, presses Ctrl-C once a draft is there, and writes the
/// exit code to a file.
int interrupt() {
  FreeConsole();
  AllocConsole();
  SetConsoleCtrlHandler(nullptr, FALSE);
  SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);

  const PROCESS_INFORMATION process = start(command_in_environment());
  WIN32_FIND_DATAA found{};
  for (int tries = 0; tries < 500; ++tries) {
    if (FindFirstFileA(".sortie-*", &found) != INVALID_HANDLE_VALUE) break;
    Sleep(20);
  }
  GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  std::ofstream("code.txt") << wait_for(process);
  return 0;
}

/// Tells its version, and otherwise notes its arguments, starts a helper of its own and hangs.
int engine(const std::vector<std::string>& words) {
  if (words.back() == "--import") return 0;
  if (words.back() == "--version") return std::puts("4.6.stable") < 0 ? 1 : 0;
  {
    std::ofstream noted("arguments.txt", std::ios::binary);
    for (const std::string& word : words) noted << word << '\n';
  }
  start(std::wstring(words[0].begin(), words[0].end()) + L" linger");
  if (std::getenv("HELPER_FAILS") != nullptr) {
    std::fputs("SCRIPT ERROR: out of cheese\r\n   at: _ready (res://main.gd:2)\r\n", stderr);
    std::fflush(stderr);
  }
  Sleep(60'000);
  return 0;
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments, arguments + count);
  if (words[1] == "hold") return hold(words[2]);
  if (words[1] == "interrupt") return interrupt();
  if (words[1] != "linger") return engine(words);
  Sleep(3000);
  std::ofstream("outlived.txt") << "still here";
  return 0;
}
