"""After the choice of decay: give each input a decay of its own, and silence the nodes that only fit noise.

One decay for all weights suits neither a table whose inputs matter unequally, nor a step, which wants one steep node
and gets many gentle ones. A change is kept only if it improves the score that chose the decay.
"""

from dataclasses import replace

import numpy as np

from swarmlab.networks.decay import LADDER, TOLERANCE, Rung, score
from swarmlab.networks.focus import Focus
from swarmlab.networks.linearised import linearise
from swarmlab.networks.loss import Table
from swarmlab.networks.training import Path, Training

ROUNDS = 6  # of weighing the inputs, at most
EPOCHS = 15  # after each change, at most
CLEARLY_BETTER = 0.9  # pruning must bring the score down to this share: the best of many tries is partly luck
HOPELESS = 2  # pruning ends when the score is this many times its best


def refine(training: Training, path: Path, table: Table, until: float) -> Path:
    """`path` continued, if that scores better. The network keeps its shape."""
    best = _weigh_inputs(training, Rung(score(training, path, table), replace(path, focus=path.focused)), table)
    training.pulse.reach(training.pulse.toward(until, 0.3))
    pruned = _prune(training, best, table)
    if pruned.score < CLEARLY_BETTER * best.score:
        best = _weigh_inputs(training, pruned, table)
    training.pulse.reach(until)
    return best.path


def _weigh_inputs(training: Training, best: Rung, table: Table) -> Rung:
    for _ in range(ROUNDS):
        if _finished(training, best):
            break
        trial = _retrained(training, with_likeliest_decays(best.path, table), table)
        if not trial.score < best.score:
            break
        best = trial
    return best


def _prune(training: Training, best: Rung, table: Table) -> Rung:
    """The best of ever smaller networks. The score often rises before it falls, so one worse step ends nothing."""
    last = best
    while (nodes := len(last.path.focused.awake)) > 1 and last.score <= HOPELESS * best.score:
        if _finished(training, last):
            break
        last = _retrained(training, without_nodes(last.path, table, max(nodes // 6, 1)), table)
        best = min(best, last, key=lambda rung: rung.score)
    return best


def with_likeliest_decays(path: Path, table: Table) -> Path:
    """MacKay's automatic relevance determination: a group of weights gets the decay σ²γ / Σw².

    σ² is the noise's variance, and γ counts the group's weights that the rows determine. Each input's weights are a
    group, and so are the first biases; the later layers' weights are one more.
    """
    focus = path.focused
    loss, weights = path.problem(table, path.decay)
    by_input, in_all = linearise(loss, weights).determined()
    noise = path.mse * table.y.size / max(table.y.size - in_all, 1)
    squares = np.square(focus.layers.matrices(weights)[0]).sum(axis=0)
    squares = np.append(squares, weights @ weights - squares.sum())
    counts = np.append(by_input, in_all - by_input.sum()).clip(0)
    # Each group is given one more weight of the size that its decay expects, so that few rows move it only a little.
    decays = noise * (counts + 1) / (squares + noise / path.decay)
    decay = max(float(decays[-1]), LADDER[-1])
    relevance = focus.relevance * np.sqrt(decay / decays[:-1])
    return replace(path, decay=decay, focus=Focus(path.layers, focus.awake, relevance))


def without_nodes(path: Path, table: Table, count: int) -> Path:
    """Silence the nodes that the others can best stand in for, as in Hassibi and Stork's optimal brain surgeon."""
    focus = path.focused
    loss, weights = path.problem(table, path.decay)
    weights = weights.copy()
    hidden, output = loss.forward(weights, loss.table).inputs[-1], focus.layers.matrices(weights)[-1]
    inverse = np.linalg.inv(hidden @ hidden.T + path.decay * np.eye(len(hidden)))
    left = list(range(len(focus.awake)))
    for _ in range(count):
        node = min(left, key=lambda j: output[:, j] @ output[:, j] / inverse[j, j])  # the rise in the loss
        left.remove(node)
        shares = inverse[node] / inverse[node, node]
        output -= np.outer(output[:, node], shares)  # in place, in `weights`
        inverse -= np.outer(inverse[node], shares)
    return replace(path, weights=focus.widen(weights), focus=Focus(path.layers, focus.awake[left], focus.relevance))


def _retrained(training: Training, path: Path, table: Table) -> Rung:
    epochs = min(EPOCHS, training.settings.epochs - path.epochs)
    path = training.run(path, table, path.decay, epochs, goal=training.settings.goal, tolerance=TOLERANCE)
    return Rung(score(training, path, table), path)


def _finished(training: Training, rung: Rung) -> bool:
    settings = training.settings
    return rung.path.epochs >= settings.epochs or rung.path.mse <= settings.goal or rung.score == np.inf
