"""`nao-dialogue learn wizard`: parameters from a wizard's actions."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dialogue_manager.errors import InputError, printable
from nao_bridge.cli.job_options import (
    add_job_options,
    add_learning_options,
    check_outputs,
    whole_number,
)
from nao_bridge.cli.record_options import print_warnings

if TYPE_CHECKING:
    from dialogue_manager.learning.corpus import Dialogue
    from dialogue_manager.learning.curves import Fold
    from dialogue_manager.learning.imitation import Agreement, Learner

MEASURED_ON = {
    "training": "the dialogues that it learned from",
    "test": "the test dialogues",
    "held out": "each dialogue, left out in turn",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add, measure = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a dialogue as .jsonl, OpenDial's .xml or a recording; or a folder of them",
    )
    measure("--test", action="append", type=Path, metavar="FILE", help="measure agreement on this")
    measure("--cross-validate", action="store_true", help="measure it on each dialogue, left out")
    add("--turns", type=whole_number(1, 10**6), metavar="N", help="learn from the first N turns")
    add("--domain", help="a domain file or a shipped name (default: the recordings', or nao)")
    add("--parameters", default="priors", metavar="FILE", help="start from these, not the priors")
    add("--rationality", type=float, default=0.5, metavar="P", help="p in eq. 8 (default: 0.5)")
    add(
        "--rounds",
        type=whole_number(1, 100),
        default=2,
        metavar="N",
        help="passes over the dialogues (default: 2)",
    )
    add("--credit", metavar="TEXT", help="the corpus's source, to be kept in the file")
    add_learning_options(parser)
    add_job_options(parser)


def run(arguments: Namespace) -> int:
    """Learn, write the posterior, and print how often it agrees with the wizard."""
    from dialogue_manager.learning.corpus import MAX_TURNS, read_corpus
    from dialogue_manager.learning.curves import first_turns
    from dialogue_manager.learning.imitation import Learner
    from dialogue_manager.learning.posterior import write_posterior
    from dialogue_manager.learning.source import Source

    if not 0 < arguments.rationality < 1:
        raise InputError("--rationality must be above 0 and below 1")
    check_outputs(arguments)
    domain = arguments.domain or _recorded_domain(arguments.files)
    source = Source(domain, arguments.parameters, tuple(arguments.keep))
    learner = Learner(
        source, arguments.rationality, arguments.rounds, arguments.seed, arguments.jobs
    )
    corpus = read_corpus(arguments.files, source.read(), _warn)
    test = read_corpus(arguments.test or (), source.read(), _warn)
    limit = arguments.turns or MAX_TURNS
    has_curves = arguments.plots and (test or len(corpus) > 1)
    folds = _folds(corpus, test, limit) if arguments.cross_validate or has_curves else []
    training = first_turns(corpus, limit)
    posterior = learner.learn(training, _warn)
    if arguments.credit:
        *earlier, last = posterior.history
        posterior = replace(posterior, history=(*earlier, f"{last}: {arguments.credit}"))
    if arguments.out:
        write_posterior(posterior, arguments.out)
    curves = _curves(learner, folds, is_whole=bool(arguments.plots)) if folds else {}
    if arguments.cross_validate:
        where, agreement = "held out", curves["rules"][max(curves["rules"])]
    else:
        where = "test" if test else "training"
        agreement = learner.agreement(posterior, test or training, _warn if test else None)
    if arguments.plots:
        from dialogue_manager.learning.charts import plot_curves, plot_posteriors

        plot_posteriors(source.read().parameters, posterior, arguments.plots)
        if curves:
            plot_curves(curves, arguments.plots / "learning-curves.png")
        else:
            _warn("learning curves need --test, or a second dialogue")
    result = {
        "agreement": agreement.share,
        "turns": sum(map(len, training)),
        "measured_on": where,
        "measured_turns": agreement.turns,
        "parameters": len(posterior.marginals),
        "curves": {name: {n: a.share for n, a in each.items()} for name, each in curves.items()},
    }
    print(json.dumps(result) if arguments.json else _as_text(result, arguments.out))
    return 0


def _recorded_domain(files: list[Path]) -> str:
    from dialogue_manager.learning.corpus import recorded_domains
    from dialogue_manager.resources import domain_path

    names = sorted(recorded_domains(files)) or ["nao"]
    with suppress(InputError):
        if len({domain_path(name).resolve() for name in names}) == 1:
            return names[0]
    made = f"the recordings were made with {' and '.join(names)}"
    cause = "so choose one" if len(names) > 1 else "which is not here, so name it"
    raise InputError(printable(f"{made}, {cause} with --domain"))


def _warn(warning: str) -> None:
    print_warnings([warning])


def _folds(corpus: list["Dialogue"], test: list["Dialogue"], limit: int) -> list["Fold"]:
    from dialogue_manager.learning.curves import first_turns, leave_one_out

    folds = [(corpus, test)] if test else leave_one_out(corpus)
    return [(first_turns(training, limit), held_out) for training, held_out in folds]


def _curves(
    learner: "Learner", folds: list["Fold"], *, is_whole: bool
) -> dict[str, dict[int, "Agreement"]]:
    from dialogue_manager.learning.curves import curves, doubling_sizes, rules_trial

    trials, sizes = {"rules": rules_trial(learner)}, list(doubling_sizes(folds))
    # The baselines know the table-top task alone.
    if is_whole and {"perceived", "carried", "motion"} <= learner.source.read().declarations.keys():
        from nao_bridge.study.baseline_trials import baseline_trials

        trials |= baseline_trials()
    return curves(trials, folds, sizes if is_whole else sizes[-1:], learner.jobs)


def _as_text(result: dict[str, Any], out: Path | None) -> str:
    share, turns, where = (result[key] for key in ("agreement", "measured_turns", "measured_on"))
    lines = [
        f"Learned {result['parameters']} parameters from {result['turns']:,} turns.",
        f"Agreement with the wizard: {share:.1%} of {turns:,} turns, on {MEASURED_ON[where]}.",
    ]
    if len(sizes := result["curves"].get("rules", ())) > 1:
        lines += ["", f"{'Training turns':14}" + "".join(f"{size:8,}" for size in sizes)]
        for name, curve in result["curves"].items():
            lines.append(f"{name:14}" + "".join(f"{share:8.1%}" for share in curve.values()))
        lines.append("")
    lines.append(f"Use them with --parameters {out}" if out else "To keep them, give --out FILE.")
    return "\n".join(lines)
