import sys
from pathlib import Path

import pytest

from dialogue_manager import DialogueSystem

# The tests write their domains with the benchmarks' `domain_text`, and share their `workloads`.
sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))


@pytest.fixture
def load(tmp_path):
    """Start a system on a domain made of these sections."""

    def start(*sections, **options):
        path = tmp_path / "domain.xml"
        path.write_text(f"<domain>{''.join(sections)}</domain>", encoding="utf-8")
        return DialogueSystem.load(path, **options)

    return start
