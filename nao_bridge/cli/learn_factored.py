"""`nao-dialogue learn factored`: trains the factored baseline on a wizard corpus."""

from argparse import Namespace

from dialogue_manager.errors import InputError
from nao_bridge.cli.corpus_fit import add_arguments, read_input

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    """Write the trained numbers."""
    from nao_bridge.study.factored_training import train_factored
    from nao_bridge.study.hindsight import wizard_turns
    from nao_bridge.study.stored import write_stored

    dialogues, interpreter = read_input(arguments)
    model = train_factored(
        [wizard_turns(each, interpreter) for each in dialogues], arguments.source
    )
    if not model.turns:
        raise InputError("the corpus has no turn at which the wizard responded to the user")
    write_stored(model, arguments.out, "Made by `learn factored`; docs/study.md has the keys.")
    print(f"Trained on {model.turns} turns, into {arguments.out}.")
    if unused := sum(map(len, dialogues)) - model.turns:
        print(
            f"{unused} more are only history: no utterance, a reflex, or an action that it lacks."
        )
    return 0
