"""Lets evidence reach the parameters of the rules that set a variable."""

import numpy as np

from dialogue_manager.inference.network import Network, Node
from dialogue_manager.inference.parameters import Lesson, Parameters
from dialogue_manager.rules.priors import Array


def learn(network: Network, parameters: Parameters) -> Parameters:
    """Return the parameters given the network's evidence."""
    for number in sorted(network.ancestors(n for axes, _ in network.evidence for n in axes)):
        node = network.nodes[number]
        if node.lessons:
            likelihood = _ratio(network.joint((number,)), network.prior((number,)))
            for lesson in node.lessons:
                parameters = parameters.taught(lesson.products, likelihood @ _rows(lesson, node))
    return parameters


def inherited_lessons(network: Network, number: int, dropped: set[int]) -> tuple[Lesson, ...]:
    """Return a node's lessons, with those of the latent choices above it that are being dropped."""
    node = network.nodes[number]
    lessons = list(node.lessons)
    for above in sorted(dropped):
        teacher = network.nodes[above]
        if teacher.lessons and above not in network.names.values():
            joint = network.prior((number, above))
            given = _ratio(joint, joint.sum(axis=0))
            keys = tuple(value.key for value in node.values)
            lessons += [
                Lesson(keys, given @ _rows(lesson, teacher), lesson.products)
                for lesson in teacher.lessons
            ]
    return tuple(lessons)


def _rows(lesson: Lesson, node: Node) -> Array:
    """Return the lesson's rows for the values that pruning has left."""
    positions = {key: index for index, key in enumerate(lesson.keys)}
    return lesson.matrix[[positions[value.key] for value in node.values]]


def _ratio(numerator: Array, denominator: Array) -> Array:
    return numerator / np.where(denominator > 0, denominator, 1.0)
