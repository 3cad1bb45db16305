"""Reads the HTML that sortie writes, with a parser or with a browser."""
import html.parser
import os
import subprocess
import tempfile
import urllib.parse

from driver import need


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.images, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(urllib.parse.unquote(dict(attrs)["src"]))

    def handle_data(self, data):
        self.text += data


def run_chromium(page, *flags):
    """Opens a file without a window, and returns what the flags make Chromium print."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        return subprocess.run(
            [need("chromium"), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--user-data-dir={profile}",
             *flags, page.as_uri()],
            capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
