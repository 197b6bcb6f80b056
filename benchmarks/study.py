"""Times `evaluate study`. With --docs, also puts its table into docs/study.md."""

import argparse
import os
import re
import subprocess
import time
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "study.md"
TABLE = re.compile(r"^\| Metric .*\n(?:\|.*\n)+", re.MULTILINE)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the command.")
    parser.add_argument("--docs", action="store_true", help="rewrite the table of results")
    arguments, options = parser.parse_known_args()
    began = time.perf_counter()
    command = ["nao-dialogue", "evaluate", "study", *options]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    spent = os.times().children_user + os.times().children_system
    print(f"{output}\n{time.perf_counter() - began:.1f} s, and {spent:.1f} s of CPU")
    if arguments.docs:
        table = TABLE.findall(output)[0]
        PAGE.write_text(TABLE.sub(lambda _: table, PAGE.read_text("utf-8"), count=1), "utf-8")
