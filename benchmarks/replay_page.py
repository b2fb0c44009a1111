"""A full match's replay page: its size, the time to write it, and how smoothly it plays in headless Chromium."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.targets import WALLPASS, Row, cost_of, report
from tests.report.browser import CHROMIUM, chromium

MAX_MEGABYTES, MAX_SECONDS, MIN_FRAME_RATE = 5, 2, 30
COUNT_FRAMES = """new Promise(done => {
  const times = [];
  const tick = now => times.push(now) > 300 ? done(300000 / (now - times[0])) : requestAnimationFrame(tick);
  requestAnimationFrame(tick);
})"""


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
        seconds = statistics.median(cost_of(*WALLPASS, "replay", arguments.log, "-o", page).wall for _ in range(5))
        megabytes = page.stat().st_size / 1e6
        with chromium() as browser:
            browser.open(f"{page.as_uri()}#{arguments.cycle}")
            if arguments.screenshot:
                arguments.screenshot.write_bytes(browser.screenshot())
            browser.press(" ")
            rate = browser.run(COUNT_FRAMES)
    report(
        [
            Row("Size", f"under {MAX_MEGABYTES} MB", f"{megabytes:.2f} MB", megabytes < MAX_MEGABYTES),
            Row("Written, start-up included", f"{MAX_SECONDS} s", f"{seconds:.2f} s", seconds <= MAX_SECONDS),
            Row("Frames a second, without a GPU", str(MIN_FRAME_RATE), f"{rate:.0f}", rate >= MIN_FRAME_RATE),
        ]
    )


if __name__ == "__main__":
    main()
