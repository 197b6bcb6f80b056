"""`nao-dialogue learn recogniser`: fits the simulated recogniser to a wizard corpus."""

from argparse import Namespace

from nao_bridge.cli.corpus_fit import add_arguments, read_input

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    """Write the fitted numbers."""
    from nao_bridge.study.recogniser_fit import fit_recogniser
    from nao_bridge.study.stored import write_stored

    model = fit_recogniser(*read_input(arguments), arguments.source)
    write_stored(model, arguments.out, "Made by `learn recogniser`; docs/study.md has the keys.")
    print(f"Fitted {model.turns} results, into {arguments.out}.")
    print(f"Misheard: {model.misheard:.0%} of utterances.")
    print(
        f"Stray results a second: {model.moving.per_second:.2f} while moving, "
        f"{model.still.per_second:.2f} while still."
    )
    return 0
