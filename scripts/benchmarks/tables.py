"""Results as Markdown: with their targets for the terminal, and without them for the manual."""
import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from harness import Result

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


def record(page: Path, area: str, method: str, results: Sequence[Result]) -> None:
    """Rewrites the area's table. One that the page lacks gets a section, which `method` opens."""
    text = page.read_text()
    if f"<!-- bench {area} -->" not in text:
        title = area.replace("_", ": ", 1).replace("_", " ").capitalize()
        text += f"\n## {title}\n\n{method.strip()}\n\n{block(area, '')}\n"
    rows = [f"| {result.name} | {figure(result)} | {result.detail} |" for result in results]
    table = "\n".join(["", "| Figure | Measured | From |", "|---|---|---|", *rows, ""])
    for name, body in ((area, table), ("machine", machine())):
        text = re.sub(f"<!-- bench {name} -->.*?<!-- end -->", lambda _: block(name, body), text,
                      flags=re.S)
    page.write_text(text)
