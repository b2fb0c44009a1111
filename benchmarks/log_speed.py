"""CPU time from gzipped logs to a pass table, beside zcat on the same files; memory at ten times the folder."""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.targets import WALLPASS, Row, cost_of, report

TARGET = 2.0  # times zcat
FLAT = 1.1  # peak memory at ten times the folder, over that at one


def rows(logs: list[Path]) -> Iterator[Row]:
    cost_of(*WALLPASS, "passes", logs[0])  # compiles the kernels if need be
    peaks = []
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            files = [shutil.copy(log, f"{folder}/{n}.rcg.gz") for n, log in enumerate(logs * copies)]
            zcat = cost_of("zcat", *files).cpu
            ours = cost_of(*WALLPASS, "passes", folder, "--jobs=1", "-o", f"{folder}/p.csv")
        measured = f"zcat {zcat:.2f} s, ours {ours.cpu:.2f} s with start-up, {ours.cpu / zcat:.2f} times"
        yield Row(f"{len(files)} logs", f"at most {TARGET:g} times", measured, ours.cpu <= TARGET * zcat)
        peaks.append(ours.megabytes)
    yield Row("Peak memory", "flat", "{:.0f} MB, then {:.0f} MB".format(*peaks), peaks[1] <= FLAT * peaks[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of .rcg.gz logs")
    if not (gzipped := sorted(parser.parse_args().folder.rglob("*.rcg.gz"))):
        parser.error("the folder holds no .rcg.gz logs")
    report(rows(gzipped))
