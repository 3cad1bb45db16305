"""Every command that writes, against a full disk, a closed pipe, a locked folder and signals."""
import os
import resource
import shlex
import shutil
import signal
import subprocess
import time

import pytest

from driver import PROGRAM, Sortie, contents, need
from small_inputs import coaster, gun, gun_table, level, write_suite

IN, OUT = "敵 データ", "出 力"
SUITE = "'{IN}/suite.json'"

# The outputs of these change together or not at all.
TOGETHER = {
    "sim": "sim '{IN}/場 面.json' -o '{OUT}/軌 跡.csv' --plot '{OUT}/絵.png' --summary",
    "preview": "preview '{IN}/銃.json' -o '{OUT}/絵.png' --scale 0.3",
    "gif": "preview '{IN}/銃.json' -o '{OUT}/絵.gif' --scale 0.3 --frames 2",
    "tiles build": "tiles build '{OUT}/面 1.json' -o '{OUT}/新.json'",
    "tiles build --in-place": "tiles build '{OUT}/面 1.json' '{OUT}/面 2.json' --in-place",
    "tiles edit": "tiles edit '{OUT}/面 1.json' --place 5,5 --in-place",
    "tiles render": "tiles render '{OUT}/面 1.json' -o '{OUT}/絵.png'",
    "tiles atlas": "tiles atlas -o '{OUT}/絵.png' --tres '{OUT}/絵.tres' --tsx '{OUT}/絵.tsx'",
    "tiles learn": "tiles learn '{IN}/済.json' -o '{OUT}/表.json'",
    "validate": "validate '{IN}/銃.json' --format sarif -o '{OUT}/報 告.sarif'",
    "depfile": "validate '{IN}/銃.json' --depfile '{OUT}/依 存.d'",
    "diff": "diff '{IN}/跡.csv' '{IN}/跡.csv' --plot '{OUT}/絵.png'",
    "junit": f"test {SUITE} --junit '{{OUT}}/報 告.xml'",
    "sweep": "sweep '{IN}/銃.json' --seeds 0..1 -o '{OUT}/表.csv' --sheet '{OUT}/絵.png' --scale .3",
    "dodge": "dodge '{IN}/銃.json' --witness '{OUT}/道.csv' --plot '{OUT}/絵.png'",
    "init": "init stage --force -o '{OUT}/新.json'",
    "schema": "schema gun -o '{OUT}/型.json'",
    "man": "man -o '{OUT}/sortie.1'",
    "completions": "completions bash -o '{OUT}/補 完'",
}
ONE_BY_ONE = {
    "sim --each-gun": "sim '{IN}/表.json' --each-gun --ticks 5 -o '{OUT}'",
    "gallery": "preview '{IN}/銃.json' '{IN}/場 面.json' -o '{OUT}' --scale 0.3",
    "report": f"test {SUITE} --report '{{OUT}}'",
    "update": "test '{IN}/stale.json' --update",
}


def lay_out(folder, files):
    for name, data in files.items():
        Sortie(folder).write(name, data)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    sortie = Sortie(tmp_path_factory.mktemp("inputs"))
    scene = sortie.write(f"{IN}/場 面.json", coaster())
    sortie.write(f"{IN}/銃.json", gun())
    sortie.write(f"{IN}/表.json", gun_table() + [{"gunId": 2}])
    sortie.write(f"{OUT}/面 1.json", level([0, 0]))
    sortie.write(f"{OUT}/面 2.json", level([0, 0], [3, 3]))
    sortie("tiles", "build", f"{OUT}/面 2.json", "-o", f"{IN}/済.json")
    sortie("sim", scene, "-o", f"{IN}/跡.csv")
    picture = {"files": "銃.json", "run": "preview", "args": ["--scale", "0.3"]}
    sortie("test", write_suite(sortie, picture, name=f"{IN}/suite.json"), "--update")
    write_suite(sortie, {"files": ["銃.json", "場 面.json"], "run": "sim"},
                name=f"{IN}/stale.json", golden=f"../{OUT}")
    sortie.write(f"{OUT}/FORMAT", "2\n")
    return contents(sortie.folder)


class Writer:
    """A command, with the files as they are before it (`old`) and after it (`new`)."""

    def __init__(self, name, folder, inputs):
        self.name, self.folder, self.together = name, folder, name in TOGETHER
        self.words = shlex.split({**TOGETHER, **ONE_BY_ONE}[name].format(IN=IN, OUT=OUT))
        self.old = inputs
        done = self.run()
        assert done.returncode == 0, done.stderr
        self.stdout, self.new = done.stdout, contents(folder)
        self.outputs = [path for path in self.new if self.new[path] != inputs.get(path)]
        assert self.outputs
        self.old = {**dict.fromkeys(self.outputs, b"old"), **inputs}

    def reset(self):
        shutil.rmtree(self.folder)
        lay_out(self.folder, self.old)

    def run(self, *wrapper, reset=True, stdout=subprocess.PIPE, **options):
        if reset:
            self.reset()
        return subprocess.run([*wrapper, PROGRAM, *self.words], cwd=self.folder, stdout=stdout,
                              stderr=subprocess.PIPE, encoding="utf-8", timeout=120, **options)

    def assert_whole(self):
        """Each file is the old one or the new one. Returns any others that have appeared."""
        now = contents(self.folder)
        for path in self.old:
            assert now.get(path) in (self.old[path], self.new[path]), path
        if self.together:
            assert len({now[path] == self.new[path] for path in self.outputs}) == 1
        return {path: now[path] for path in now.keys() - self.old.keys()}


@pytest.fixture(scope="module", params=[*TOGETHER, *ONE_BY_ONE])
def writer(request, inputs, tmp_path_factory):
    return Writer(request.param, tmp_path_factory.mktemp("writer"), inputs)


def test_a_disk_that_fills_is_exit_2_and_loses_nothing(writer, monkeypatch):
    monkeypatch.setenv("TMPDIR", "/dev/null")  # Or TSan writes a file there, before main.
    for room in (0, max(len(writer.new[path]) for path in writer.outputs) - 1):
        done = writer.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room,) * 2))
        assert done.returncode == 2 and "error[io]: cannot write" in done.stdout + done.stderr
        assert not writer.assert_whole()
        assert contents(writer.folder) == writer.old or (room > 0 and not writer.together)


def test_a_full_device_is_exit_2(writer):
    if writer.stdout:
        with open("/dev/full", "w") as full:
            done = writer.run(stdout=full)
        assert done.returncode == 2 and "No space left" in done.stderr
        assert not writer.assert_whole()
    if "--in-place" in writer.words or "--update" in writer.words:
        return  # Their outputs are inputs too, so they cannot be devices.
    for path in writer.outputs:
        writer.reset()
        (writer.folder / path).unlink()
        (writer.folder / path).symlink_to("/dev/full")
        done = writer.run(reset=False)
        assert done.returncode == 2 and f"{path}: error[io]: cannot write: No space" in done.stderr
        assert {**contents(writer.folder), path: b"old"} == writer.old or not writer.together


def test_a_closed_pipe_is_quiet_and_costs_no_file(writer):
    reading, writing = os.pipe()
    os.close(reading)
    done = writer.run(stdout=writing)
    os.close(writing)
    assert done.returncode == (-signal.SIGPIPE if writer.stdout else 0)
    assert "error" not in done.stderr
    # A depfile marks a run that went well to its end.
    assert contents(writer.folder) == (writer.old if writer.name == "depfile" else writer.new)


def test_messages_to_a_closed_stream_do_not_land_in_a_file(writer):
    assert writer.run(preexec_fn=lambda: (os.close(0), os.close(2))).returncode == 0
    assert contents(writer.folder) == writer.new


@pytest.mark.parametrize("locked", ["folder", "files"])
def test_a_read_only_place_is_exit_2_and_loses_nothing(writer, locked):
    writer.reset()
    places = [writer.folder / path for path in writer.outputs]
    places = places if locked == "files" else {place.parent for place in places}
    for place in places:
        place.chmod(0o555)
    # Root may write anywhere, unless it gives up that right.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = writer.run(*as_a_user, reset=False)
    for place in places:
        place.chmod(0o755)
    assert done.returncode == 2 and "Permission denied" in done.stdout + done.stderr
    assert contents(writer.folder) == writer.old


def has_unnamed_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        return False
    return True


def signal_at(interruption, call, number):
    """A wrapper that sends a signal just as a thread makes a system call for that many times."""
    return [need("strace"), "-fqq", "-o/dev/null",
            f"-einject=/^{call}(at2?)?$:signal={interruption.name}:when={number}"]


def interrupted(writer, interruption, call, number):
    return writer.run(*signal_at(interruption, call, number),
                      preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)).returncode


def test_ctrl_c_leaves_whole_files_and_no_others(writer):
    for call in ["write", "rename"] + ["link"] * has_unnamed_files(writer.folder):
        assert interrupted(writer, signal.SIGINT, call, 1) == -signal.SIGINT
        assert not writer.assert_whole()
        if writer.together and len(writer.outputs) > 1:
            assert interrupted(writer, signal.SIGTERM, call, 2) == -signal.SIGTERM
            assert not writer.assert_whole()


@pytest.mark.parametrize("interruption, drafts", [(signal.SIGTERM, 0), (signal.SIGKILL, 1)])
def test_without_unnamed_files_only_a_kill_leaves_a_draft(sortie, interruption, drafts):
    scene = sortie.write("s.json", coaster(ticks=10_000_000))
    # Unnamed files need /proc, so this hides it. With -D, the process that we start is sortie.
    with subprocess.Popen([need("strace"), "-Dfqq", "-o/dev/null",
                           "-einject=/^f?access(at2?)?$:error=ENOENT",
                           PROGRAM, "sim", scene, "-o", "t.csv"], cwd=sortie.folder) as process:
        while process.poll() is None and not any(
                draft.stat().st_size for draft in sortie.folder.glob(".sortie-*")):
            time.sleep(0.001)
        process.send_signal(interruption)
    assert process.returncode == -interruption
    assert [name[:8] for name in contents(sortie.folder).keys() - {scene}] == [".sortie-"] * drafts


def test_a_kill_in_mid_write_leaves_whole_files_and_no_others(writer):
    for number in range(1, len(writer.outputs) + 1 if writer.together else 2):
        assert interrupted(writer, signal.SIGKILL, "write", number) == -signal.SIGKILL
        # Another thread may have been at its last step.
        may_leave_drafts = not (writer.together and has_unnamed_files(writer.folder))
        assert not writer.assert_whole() or may_leave_drafts


def test_a_kill_at_the_last_step_leaves_at_worst_a_whole_hidden_draft(writer):
    assert interrupted(writer, signal.SIGKILL, "rename", 1) == -signal.SIGKILL
    for path, data in writer.assert_whole().items():
        assert "/.sortie-" in path
        assert data in writer.new.values() or not has_unnamed_files(writer.folder)
    assert writer.run(reset=False).returncode == 0
    assert writer.new.items() <= contents(writer.folder).items()


@pytest.mark.parametrize("locale", ["C", "POSIX", "de_DE.UTF-8", "ja_JP.SJIS", "no-such-locale"])
def test_spaces_and_japanese_work_in_any_locale(writer, locale):
    done = writer.run(env={**os.environ, "LC_ALL": locale, "LANG": locale})
    assert (done.returncode, done.stdout) == (0, writer.stdout)
    assert contents(writer.folder) == writer.new


def test_more_levels_than_descriptors_change_together(sortie):
    names = [sortie.write(f"{number}.json", level([number, 0])) for number in range(60)]
    last = sortie.write("last.json", "{")
    before = contents(sortie.folder)

    def build(*levels):
        return subprocess.run(
            [PROGRAM, "tiles", "build", *levels, "--in-place"], cwd=sortie.folder,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)),
            capture_output=True).returncode

    assert build(*names, last) == 2 and contents(sortie.folder) == before
    assert build(*names) == 0 and contents(sortie.folder).keys() == before.keys()
    sortie("tiles", "build", *names, "--check")
