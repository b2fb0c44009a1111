"""CPU time from gzipped logs to a pass table, beside zcat on the same files; memory at ten times the folder."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from training.gamelog.inputs import find_logs
from training.matches.teams import python_module

TARGET = 2.0  # times zcat
FLAT = 1.1  # peak memory at ten times the folder, over that at one


def measure(command: list[str]) -> tuple[float, float]:
    """The CPU seconds and peak MB of a command."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(logs: list[Path], copies: int) -> tuple[float, float]:
    """Print one row, and give the time as a multiple of zcat's, and the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        files = [shutil.copy(log, f"{folder}/{n}.rcg.gz") for n, log in enumerate(logs * copies)]
        zcat = measure(["zcat", *files])[0]
        ours, memory = measure(
            [*python_module("training.cli"), "passes", folder, "--jobs=1", "-o", f"{folder}/p.csv"]
        )
    print(f"{len(files):4} logs: zcat {zcat:.2f} s, ours {ours:.2f} s ({ours / zcat:.2f} times), {memory:.0f} MB")
    return ours / zcat, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of .rcg.gz logs")
    logs = [log for log in find_logs(parser.parse_args().folder) if log.suffix == ".gz"]
    measure([*python_module("training.cli"), "passes", str(logs[0])])  # compiles the kernels if need be
    (small_ratio, small_memory), (large_ratio, large_memory) = compare(logs, 1), compare(logs, 10)
    fast, flat = max(small_ratio, large_ratio) <= TARGET, large_memory <= FLAT * small_memory
    print(f"At most {TARGET:g} times zcat, start-up included: {'met' if fast else 'MISSED'}")
    print(f"Memory flat: {'met' if flat else 'MISSED'}")
    sys.exit(not (fast and flat))


if __name__ == "__main__":
    main()
