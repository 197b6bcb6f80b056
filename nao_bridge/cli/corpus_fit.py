"""What `learn recogniser` and `learn factored` share: a wizard corpus in, a file out."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from nao_bridge.cli.job_options import check_outputs
from nao_bridge.cli.record_options import print_warnings

if TYPE_CHECKING:
    from dialogue_manager.learning.corpus import Dialogue
    from nao_bridge.study.interpreter import Interpreter


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a wizard's dialogues, as for `learn wizard`")
    add("--out", type=Path, required=True, metavar="FILE", help="the new file to write")
    add("--force", action="store_true", help="replace that file if it exists")
    add("--domain", default="nao", help="the domain that reads the words (default: nao)")
    add("--source", default="", metavar="TEXT", help="whom the file credits for the corpus")


def read_input(arguments: Namespace) -> tuple[list["Dialogue"], "Interpreter"]:
    """Return the corpus, and what interprets its words."""
    from dialogue_manager.learning.corpus import read_corpus
    from dialogue_manager.rules.reader import PRIORS, read_domain
    from nao_bridge.study.hindsight import check_actions
    from nao_bridge.study.interpreter import Interpreter

    check_outputs(arguments)
    domain = read_domain(arguments.domain, parameters=PRIORS)
    dialogues = read_corpus(arguments.files, domain, lambda text: print_warnings([text]))
    check_actions(dialogues, domain)
    return dialogues, Interpreter(domain)
