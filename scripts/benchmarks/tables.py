"""Results as Markdown: with their targets for the terminal, and without them for the manual."""
import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from harness import Headline, Result

TARGET_HEADER = "| Figure | Measured | Target | From |\n|---|---|---|---|"


def figure(result: Result) -> str:
    value = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
    return value + ("×" if result.unit == "x" else f" {result.unit}")


def target_row(result: Result) -> str:
    target, met = "", True
    if result.at_least is not None:
        target, met = f"≥ {result.at_least:,g}", result.value >= result.at_least
    if result.at_most is not None:
        target, met = f"≤ {result.at_most:,g}", result.value <= result.at_most
    verdict = "" if met else " **missed**"
    return f"| {result.name} | {figure(result)} | {target}{verdict} | {result.detail} |"


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return (f"Last measured on {len(os.sched_getaffinity(0))} cores of "
            f"{model[1] if model else platform.machine()}, under {system}.")


def block(name: str, body: str) -> str:
    return f"<!-- bench {name} -->\n{body}\n<!-- end -->"


def record(page: Path, area: str, results: Sequence[Result]) -> None:
    """Rewrites the table of the area's headlines."""
    text = page.read_text()
    rows = [f"| {result.name} | {figure(result)} | {result.detail} |" for result in results
            if isinstance(result, Headline)]
    if rows and f"<!-- bench {area} -->" not in text:
        raise LookupError(f"{page} needs a place for this area: {block(area, '')}")
    table = "\n".join(["", "| Figure | Measured | From |", "|---|---|---|", *rows, ""])
    for name, body in ((area, table), ("machine", machine())):
        text = re.sub(f"<!-- bench {name} -->.*?<!-- end -->", lambda _: block(name, body), text,
                      flags=re.S)
    page.write_text(text)
