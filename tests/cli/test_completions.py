"""The man page and the completions, as their own readers see them."""
import os
import re
import subprocess

import pytest

from driver import PROGRAM, need

ZSH = """
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'PS1=; autoload -U compinit; compinit -uD; source ./script'
zpty -w shell 'compadd() { local -a m; builtin compadd -O m "$@"; print -l -- $m >> found }'
zpty -w shell 'offer() { _main_complete; exit }; zle -C offer complete-word offer'
zpty -w shell 'bindkey "^I" offer'
zpty -wn shell "$1"$'\\t'
while zpty -r shell line; do :; done
cat found
"""
BASH = """
source ./script
read -ra COMP_WORDS <<<"$1"
[[ $1 != *" " ]] || COMP_WORDS+=("")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_sortie
printf '%s\\n' "${COMPREPLY[@]}"
"""
OFFER = {"bash": ["-c", BASH, "bash"], "zsh": ["-fc", ZSH, "zsh"],
         "fish": ["--no-config", "-c", "source script; complete -C $argv[1]"]}


@pytest.mark.parametrize("shell", OFFER)
@pytest.mark.parametrize("typed, offered", [
    ("sortie sw", {"sweep"}),
    ("sortie tiles b", {"build"}),
    ("sortie tiles build --che", {"--check"}),
    ("sortie test --up", {"--update"}),
    ("sortie test --format ", {"text", "github", "json", "markdown"}),
    ("sortie completions z", {"zsh"}),
    ("sortie diff --abs 1 tra", {"trace.csv"}),
    ("sortie test --junit tra", {"trace.csv"}),
])
def test_the_shell_offers(sortie, shell, typed, offered):
    sortie("completions", shell, "-o", "script")
    sortie.write("trace.csv", "")
    done = subprocess.run(
        [need(shell), *OFFER[shell], typed], cwd=sortie.folder, capture_output=True, text=True,
        timeout=60, env={"HOME": str(sortie.folder), "TERM": "xterm",
                         "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
    words = {line.split("\t")[0] for line in done.stdout.splitlines() if line}
    assert words == offered, done.stderr


def test_the_man_page_is_sound_and_has_every_flag_of_the_help(sortie):
    done = subprocess.run([need("groff"), "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"],
                          input=sortie("man").stdout, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    sections = dict(re.findall(r"^   sortie ([a-z ]*[a-z]).*\n((?:(?: {4}.*)?\n)*)",
                               done.stdout, re.M))
    assert {"sim", "tiles build", "diff", "test", "sweep", "dodge", "man"} <= sections.keys()
    for command, text in sections.items():
        flags = set(re.findall(r"--[a-z-]+", sortie(*command.split(), "--help").stdout))
        assert flags - {"--help", "--quiet", "--depfile"} <= set(re.findall(r"--[a-z-]+", text))
