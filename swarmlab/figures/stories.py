"""Why each agent moved, as clauses whose blanks the player fills with that move's own numbers.

Arrays are (moves, agents). Move k leads from frame k to frame k + 1.
"""

from typing import Any

import numpy as np

from swarmlab.search import AFSA, BSAS, BSO, MomentumBAS
from swarmlab.search.afsa import FALL_BACK, FishMove
from swarmlab.search.bas import BeetleMove
from swarmlab.search.box import Array
from swarmlab.search.method import Method


def clause(codes: Any, *texts: str) -> dict[str, Any]:
    """`codes` picks one of the texts for each move and agent."""
    return {"codes": np.asarray(codes, dtype=np.uint8), "texts": texts}


def outcome(values: Array) -> Any:
    """0 where a move improved the value, 1 where it left it, 2 where it made it worse."""
    return np.select([values[1:] < values[:-1], values[1:] == values[:-1]], [0, 1], 2)


def plain_story(values: Array) -> list[dict[str, Any]]:
    return [
        clause(
            outcome(values),
            "Point {agent} improves from {value} to {next}.",
            "Point {agent} stays at {value}.",
            "Point {agent} goes from {value} to a worse {next}.",
        )
    ]


def beetle_story(method: Method, moves: list[BeetleMove], values: Array) -> list[dict[str, Any]]:
    if isinstance(method, BSAS):
        smelling = f"The beetle smells along {method.directions} directions and tries a step of {{step}} along each;"
        return [
            clause(
                outcome(values) > 0,
                smelling + " the best improves {value} to {next}, so it goes there.",
                smelling + " none beats {value}, so it stays and its step shrinks.",
            )
        ]
    left, right = np.array([move.smells for move in moves]).reshape(len(moves), 2, -1).transpose(1, 0, 2)
    smelling = "Beetle {agent}'s" if isinstance(method, BSO) else "The"
    smelling += " left antenna smells {left} and the right {right};"
    acts = "steps {step} that way"
    if isinstance(method, BSO | MomentumBAS):
        acts = "adds a push that way to its velocity"
    return [
        clause(
            np.select([left < right, right < left, left == np.inf], [0, 1, 2], 3),
            f"{smelling} left is better, so it {acts}",
            f"{smelling} right is better, so it {acts}",
            "The function is undefined at both antennae, so the beetle walks on",
            f"{smelling} they tie, so they give it no push",
        ),
        clause(outcome(values), ", improving {value} to {next}.", ".", ", although {next} is worse than its {value}."),
    ]


def fish_story(method: AFSA, moves: list[FishMove]) -> list[dict[str, Any]]:
    seen, crowded, behaviour = (
        np.array([getattr(m, name) for m in moves]) for name in ("seen", "crowded", "behaviour")
    )
    social = behaviour < 2
    gives_up = "heads for the best point so far ({target})" if method.modified else "wanders at random"
    return [
        clause(
            np.minimum(seen, 2),
            "Fish {agent} sees no others",
            "Fish {agent} sees 1 other",
            "Fish {agent} sees {seen} others",
        ),
        clause(
            np.select([social | (seen == 0), crowded], [0, 1], 2),
            ";",
            ", which is too crowded;",
            ", but none is better;",
        ),
        clause(
            behaviour + ((behaviour == FALL_BACK) & (method.try_number == 1)),
            " the best is better ({target} against its {value}) and there is room, so it follows.",
            " their centre is better ({target} against its {value}) and there is room, so it swarms.",
            " try {tried} finds a better point ({target} against its {value}), so it forages there.",
            f" none of its {{tried}} tries beats its {{value}}, so it {gives_up}.",
            f" its one try does not beat its {{value}}, so it {gives_up}.",
        ),
    ]
