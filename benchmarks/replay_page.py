"""A full match's replay page: its size, the time to write it, and how smoothly it plays in headless Chromium."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.report.browser import CHROMIUM, chromium
from training.matches.teams import python_module

MAX_MEGABYTES, MAX_SECONDS, MIN_FRAME_RATE = 5, 2, 30
COUNT_FRAMES = """new Promise(done => {
  const times = [];
  const tick = now => times.push(now) > 300 ? done(300000 / (now - times[0])) : requestAnimationFrame(tick);
  requestAnimationFrame(tick);
})"""


def seconds_to_write(log: Path, page: Path) -> float:
    began = time.perf_counter()
    command = [*python_module("training.cli"), "replay", str(log), "-o", str(page)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--screenshot", type=Path, help="also save the page as this PNG")
    parser.add_argument("--cycle", type=int, default=1, help="at which to open the page")
    arguments = parser.parse_args()
    if not CHROMIUM:
        sys.exit("Chromium is not on PATH")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        seconds = statistics.median(seconds_to_write(arguments.log, page) for _ in range(5))
        megabytes = page.stat().st_size / 1e6
        with chromium() as browser:
            browser.open(f"{page.as_uri()}#{arguments.cycle}")
            if arguments.screenshot:
                arguments.screenshot.write_bytes(browser.screenshot())
            browser.press(" ")
            rate = browser.run(COUNT_FRAMES)
    results = {
        f"{megabytes:.2f} MB (target under {MAX_MEGABYTES})": megabytes < MAX_MEGABYTES,
        f"Written in {seconds:.2f} s, start-up included (target {MAX_SECONDS})": seconds <= MAX_SECONDS,
        f"{rate:.0f} frames a second, without a GPU (target {MIN_FRAME_RATE})": rate >= MIN_FRAME_RATE,
    }
    for figure, met in results.items():
        print(f"{figure}: {'met' if met else 'MISSED'}")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()
