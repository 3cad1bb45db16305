"""Follows a page of the manual as a reader would.

An `sh` block must succeed. So must a command in a `console` block that shows no output. One that
shows output must print exactly that, where `…` stands for any text. Only the `console` blocks that
have a `$ sortie` line are run.

As a script, this runs the page that it is given in the current folder, to draw its pictures.
"""
import re
import subprocess
import sys
from pathlib import Path

END_OF_STEP = "\f"


def steps(page):
    """Each of the page's commands, with the output that it shows, or "" if it shows none."""
    found = []
    for language, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(),
                                      re.M | re.S):
        if language == "sh":
            found.append((block, ""))
        elif re.search(r"^\$ sortie ", block, re.M):
            found += re.findall(r"^\$ (.*\n)((?:(?!\$ ).*\n)*)", block, re.M)
    return found


def matches(shown, printed):
    pattern = ".*".join(re.escape(part) for part in re.split(r"(?m)^ *…\n|…", shown))
    return re.fullmatch(pattern, printed, re.S) is not None


def follow(page, folder, env=None):
    """Runs the page in one shell, and describes each step that did not go as it says."""
    script = "".join(f"{{ {command}}} {'|| true' if shown else ''}\nprintf '{END_OF_STEP}'\n"
                     for command, shown in steps(page))
    done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=folder, env=env,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", timeout=600)
    outputs = done.stdout.split(END_OF_STEP)
    faults = [f"$ {command}shows:\n{shown}but prints:\n{printed}"
              for (command, shown), printed in zip(steps(page), outputs[:-1])
              if shown and not matches(shown, printed)]
    if done.returncode != 0:
        faults.append(f"$ {steps(page)[len(outputs) - 1][0]}fails:\n{outputs[-1][-2000:]}")
    return "\n".join(faults)


if __name__ == "__main__":
    sys.exit(follow(Path(sys.argv[1]), Path.cwd()) or 0)
