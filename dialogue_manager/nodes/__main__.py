"""Runs one node: `python -m dialogue_manager.nodes MODULE:CLASS [--ros-args ...]`."""

import sys
from contextlib import ExitStack

from dialogue_manager.errors import DialogueError
from dialogue_manager.nodes.process import ENDING_SIGNALS, run_node, stop_on

if len(sys.argv) < 2 or ":" not in sys.argv[1]:
    sys.exit(__doc__)
name = sys.argv[1].partition(":")[0].rpartition(".")[2]
try:
    with ExitStack() as leaving:
        run_node(name, sys.argv[1], {}, sys.argv, stop_on(*ENDING_SIGNALS), leaving)
except DialogueError as error:
    sys.exit(f"{name}: {error}")
