"""What a fit may spend on a large table, and what it will cost, known before it starts."""

from swarmlab.networks.linearised import in_row_space, step_work
from swarmlab.networks.searching import explicit_search
from swarmlab.networks.settings import WNN, NetworkSettings
from swarmlab.networks.starts import dimension, full_layers
from swarmlab.networks.training import STAND_IN, trainer_for
from swarmlab.search import Method

SAMPLE_ROWS = 2000
SCORE_WORK = 10**10  # multiplications in scoring one decay; with many outputs, it takes fewer rows to keep to this
LARGEST_MATRIX = 2500  # residuals that can be scored in row space, however many the weights
MOST_BYTES = 1e9
OWN_SECONDS = {"gd": 2e-9, "rprop": 1e-8, "cg": 1e-8, "lbfgs": 4e-8}  # a trainer's own work, for each weight and epoch


def sample_rows(settings: NetworkSettings, inputs: int, outputs: int) -> int:
    """The most rows that the search and the choice of decay use."""
    residuals = max(SCORE_WORK // full_layers(settings, inputs, outputs).n_weights ** 2, LARGEST_MATRIX)
    return min(SAMPLE_ROWS, max(residuals // outputs, 2))


def refines(settings: NetworkSettings) -> bool:
    """Whether a chosen decay is followed by weighing the inputs and pruning the nodes."""
    return settings.trainer == "lm" and not settings.trains_dilations


def final_epochs(rows: int) -> int:
    """The most epochs after the choice of decay, which leaves the weights nearly trained."""
    return 60 if rows <= 10 * SAMPLE_ROWS else 25


def check_memory(settings: NetworkSettings, search: Method | None, rows: int, inputs: int, outputs: int) -> None:
    """Refuse settings that need more than about 1 GB beside the table itself."""
    weights, nodes = full_layers(settings, inputs, outputs).n_weights, sum(settings.layer_sizes)
    sample = min(rows, sample_rows(settings, inputs, outputs))
    training = 100 * weights + 3 * sample * (outputs + 1) * (nodes + outputs)
    searching = 0 if search is None else 5 * search.most_evals * dimension(settings, inputs, outputs)
    if (size := 8 * max(training, searching)) > MOST_BYTES:
        remedy = "fewer nodes or columns" if training > searching else "a smaller search, or fewer nodes or columns"
        raise ValueError(
            f"A network of {weights:,} weights with these settings needs about {size / 1e9:,.1f} GB of memory, "
            f"and the limit is {MOST_BYTES / 1e9:g} GB. Use {remedy}."
        )


def estimated_seconds(settings: NetworkSettings, search: Method | None, rows: int, inputs: int, outputs: int) -> float:
    """The time of a fit on one core, mostly within a factor of three. A ValueError if the fit would be refused."""
    check_memory(settings, search, rows, inputs, outputs)
    weights, nodes = full_layers(settings, inputs, outputs).n_weights, sum(settings.layer_sizes)
    sample, trainer = min(rows, sample_rows(settings, inputs, outputs)), settings.trainer
    node_seconds = 3e-8 if isinstance(settings, WNN) else 6e-9

    def epoch(trainer: str, rows: int) -> float:
        there_and_back = 3e-5 * len(settings.layer_sizes) + rows * (1e-10 * weights + node_seconds * nodes)
        if trainer == "sgd":
            return rows * (3e-5 * len(settings.layer_sizes) + 4e-9 * weights)
        if trainer != "lm":
            return there_and_back * (3 if trainer == "cg" else 1) + OWN_SECONDS[trainer] * weights
        if trainer_for("lm", rows * outputs, weights) != "lm":
            return 1.5 * STAND_IN * epoch("lbfgs", rows)  # it also needs more epochs
        residuals = rows * outputs
        jacobian = 2e-9 * residuals**2 if in_row_space(residuals, weights) else 1e-9 * residuals * weights
        return (2 + outputs) * there_and_back + jacobian + 3e-11 * step_work(residuals, weights)

    epochs, seconds = settings.epochs, 0.002 + 2e-8 * rows * inputs
    if trainer == "lm":
        epochs = min(epochs, _epochs_to_converge(settings.weight_decay, rows, rows * outputs < weights / 2))
    seconds += epochs * epoch(trainer, rows)
    if settings.weight_decay is None:
        walked = min(300, 2 * settings.epochs) if trainer == "lm" else 300
        walked += min(100, settings.epochs) if refines(settings) and sample == rows else 0
        seconds += walked * epoch("lm", sample) + 12 * 1e-10 * step_work(sample * outputs, weights)
    if search is not None:
        numbers = dimension(settings, inputs, outputs)
        each = 1e-5 + 6e-5 / search.agents + 1.5e-8 * numbers + sample * (3e-9 * nodes + 5e-11 * numbers)
        if settings.fitness == "trained":
            interpolates = trainer == "lm" and settings.fitness_goal and sample * outputs < weights / 4
            each += min(settings.fitness_epochs, 8 if interpolates else 250) * epoch(trainer, sample)
        evals = search.most_evals if search.agents == 1 else (search.agents + search.most_evals) / 2
        seconds += (explicit_search(settings, search, inputs, outputs).iterations or 0) * evals * each
    return seconds


def _epochs_to_converge(decay: float | None, rows: int, interpolates: bool) -> int:
    """Levenberg–Marquardt's. It creeps on under a weak decay or none, unless it can fit the rows exactly."""
    if decay is None:
        return final_epochs(rows) // 2
    if decay == 0 and interpolates:
        return 100
    return 200 if decay >= 1e-3 else 1000
