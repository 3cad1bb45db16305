"""Reads what `--help` prints."""
import re
import subprocess

from driver import PROGRAM


def help_text(path):
    return subprocess.run([PROGRAM, *path, "--help"], capture_output=True, text=True,
                          check=True).stdout


def section(text, title):
    """The first line of each of a section's rows."""
    found = re.search(rf"^{title}:\n((?:  .*\n)+)", text, re.M)
    return [line[2:] for line in found[1].splitlines() if line[2] != " "] if found else []


def command_paths(path=()):
    """The words of the program itself, and of every command and group."""
    yield path
    for row in section(help_text(path), "Commands"):
        yield from command_paths((*path, row.split()[0]))
