import csv
import io
import os
import re

import pytest

from driver import ROOT, need


def test_everything_is_installed_and_names_no_build_folder(prefix, run):
    for path in ("share/man/man1/sortie.1", "share/bash-completion/completions/sortie",
                 "share/zsh/site-functions/_sortie", "share/fish/vendor_completions.d/sortie.fish",
                 "share/sortie/schemas/suite.schema.json", "share/doc/sortie/README.md"):
        assert (prefix / path).stat().st_size > 500
    assert not [path for path in (prefix / "share/cmake").rglob("*.cmake")
                if str(ROOT) in path.read_text()]
    assert run("sortie", "--version").startswith("sortie ")


def test_the_installed_manual_has_all_that_it_links_to_and_plays(prefix):
    manual = prefix / "share/doc/sortie"
    wanted = [page.parent / link for page in manual.rglob("*.md")
              for link in re.findall(r"\]\((?!http)([^)#\s]+)[)#]", page.read_text())]
    assert len(wanted) > 300 and [path for path in wanted if not path.exists()] == []
    assert (manual / "fixtures/game/checks/.gdignore").exists()


def test_every_library_and_font_has_its_notice_and_licence(prefix):
    notices = (prefix / "share/doc/sortie/NOTICES.txt").read_text()
    licences = dict(re.findall(r"^\S.* \((\S+)\): (.+)\n    Copyright", notices, re.M))
    packages = (ROOT / "scripts/packages/build.txt").read_text().split()
    assert set(licences) == {name for name in packages if re.search("-dev$|^fonts-", name)}
    for licence in licences.values():
        assert f"\n{licence}\n{'-' * len(licence)}\n" in notices


def test_the_installed_headers_need_no_others(prefix, run, sortie):
    headers = sorted((prefix / "include").rglob("*.hpp"))
    assert len(headers) >= 3
    sortie.write("all.cpp", "".join(f'#include "{header}"\n' for header in headers))
    run(need("c++"), "-std=c++20", "-E", "-o", "all.ii", f"-I{prefix}/include", "all.cpp")


def test_the_program_is_found_without_any_other_package(prefix, run, sortie):
    sortie.write("CMakeLists.txt", """
        cmake_minimum_required(VERSION 3.21)
        project(game LANGUAGES NONE)
        find_package(sortie 0.1 REQUIRED ${PARTS})
        add_custom_target(version COMMAND sortie::sortie --version)""")
    assert "Found " not in run("cmake", "-S.", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run("sortie", "--version") in run("cmake", "--build", "build", "--target", "version")
    assert "no component engine" in run("cmake", "build", "-DPARTS=engine", code=1)


def test_a_c_program_builds_against_the_shared_library(prefix, run, sortie):
    sortie.write("CMakeLists.txt", f"""
        cmake_minimum_required(VERSION 3.21)
        project(game LANGUAGES C)
        find_package(sortie REQUIRED COMPONENTS c)
        add_executable(play "{ROOT}/tests/frozen/v2/c/play.c")
        target_link_libraries(play PRIVATE sortie::c)""")
    run("cmake", "-S.", "-Bbuild", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}",
        env={"CFLAGS": os.environ.get("CXXFLAGS", "")})
    run("cmake", "--build", "build")
    assert run("build/play") == ""
    assert (prefix / "share/sortie/dotnet/Sortie.cs").is_file()


def test_a_behaviour_of_ones_own_builds_against_the_library(prefix, run):
    example = ROOT / "examples/custom_behaviour"
    run("cmake", "-S", example, "-Bbuild", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    rows = list(csv.DictReader(io.StringIO(run("build/orbit", example / "orbit.json"))))
    assert len({(row["x"], row["y"]) for row in rows}) > 10


@pytest.mark.parametrize("project", sorted(ROOT.glob("tests/frozen/v*/consumer")),
                         ids=lambda path: path.parent.name)
def test_a_project_written_against_a_release_still_builds(prefix, run, project):
    run("cmake", "-S", project, "-Bbuild", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    run("ctest", "--test-dir", "build", "--output-on-failure", "--no-tests=error")
