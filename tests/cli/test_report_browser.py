"""report.html in headless Chromium, driven through its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess

import pytest
from figures import SWEEP, hostile_config
from harness import Bench

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


class Browser:
    def __init__(self, profile):
        flags = FLAGS + [f"--user-data-dir={profile}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", CHROMIUM, *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                        bufsize=0)
        self.unread, self.events, self.session = b"", [], {}

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 120)[0], "Chromium does not answer"
            more = self.process.stdout.read(1 << 16)
            assert more, "Chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        command = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in self.receive():
            pass
        return self.events[-1]["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def open(self, path):
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ["Page", "Network", "Runtime", "Log"]:
            self.call(f"{domain}.enable")
        self.events = []
        self.call("Page.navigate", url=path.as_uri())
        while self.value("location.protocol + document.readyState") != "file:complete":
            pass

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"]["value"]

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


def moved_report(bench, config):
    bench.run(config, figures=True)
    return shutil.move(bench.out / "report.html", bench.folder / "moved.html")


@pytest.mark.parametrize("config", [SWEEP, hostile_config()], ids=["sweep", "hostile names"])
def test_a_moved_report_draws_every_figure_with_no_error_and_no_request(browser, bench, config):
    report = moved_report(bench, config)
    browser.open(report)
    drawn = browser.value("Array.from(document.images, image => image.complete && image.naturalWidth > 0)")
    assert drawn and drawn == [True] * len(list(bench.out.glob("figures/*.svg")))
    assert not browser.seen("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled")
    requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]


def test_the_filter_finds_a_row_among_thousands(browser, tmp_path):
    browser.open(moved_report(Bench(tmp_path), """
horizons: 5
problems: [{type: quadratic}]
methods: [{type: gd, step: c/4000, with: {c: {from: 1, to: 2000, count: 2000, spacing: linear}}}]
"""))
    visible = ("Array.from(document.querySelectorAll('#rates tbody tr'))"
               ".filter(row => row.offsetHeight).map(row => row.cells[2].textContent)")
    first = browser.value(visible)
    assert 0 < len(first) < 50 and "c = 1987" not in first
    browser.value("document.querySelector('#rates button').click() || 0")
    assert len(browser.value(visible)) > len(first)
    browser.value("document.querySelector('#rates input').focus() || 0")
    browser.call("Input.insertText", text="GD 1987")
    assert set(browser.value(visible)) == {"c = 1987"}
