"""A policy learned in the dribble-or-pass drill, beside the three baselines on attacks that it has not seen."""

import argparse
import json
import subprocess
import tempfile

from benchmarks.targets import WALLPASS, Row, report


def wallpass(*arguments: str) -> dict:
    command = [*WALLPASS, *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", type=int, default=3000, help="attacks to learn from")
    parser.add_argument("--test", type=int, default=2000, help="attacks for each chooser")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        policy = f"{folder}/policy.json"
        wallpass("train", "policy", f"--attacks={arguments.training}", "--seed=0", "-o", policy)
        results = wallpass(
            "drill", "dribble-or-pass", f"--policy={policy}", f"--count={arguments.test}", "--seed=1"
        )
    choosers = results["choosers"]
    for name, result in choosers.items():
        print("{:8} {rate:6.1%} ({low:.1%} to {high:.1%})".format(name, **result))
    bar = max(choosers[name]["high"] for name in ("dribble", "pass", "random"))
    report(
        Row(name, f"above {bar:.1%}", f"at least {choosers[name]['low']:.1%}", choosers[name]["low"] > bar)
        for name in ("player", "table")
    )


if __name__ == "__main__":
    main()
