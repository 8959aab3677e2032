"""What a fit will cost, known before it starts."""

from swarmlab.networks.linearised import in_row_space, step_work
from swarmlab.networks.searching import explicit_search
from swarmlab.networks.settings import NetworkSettings
from swarmlab.networks.starts import dimension, full_layers
from swarmlab.networks.training import trainer_for
from swarmlab.search import Method

SAMPLE_ROWS = 2000
LARGEST_MATRIX = 2500  # the side of the matrix behind a leave-one-out score
MOST_BYTES = 1e9


def sample_rows(settings: NetworkSettings, inputs: int, outputs: int) -> int:
    """The most rows that the search and the choice of decay use."""
    if full_layers(settings, inputs, outputs).n_weights > LARGEST_MATRIX / 1.5:
        return min(SAMPLE_ROWS, max(LARGEST_MATRIX // outputs, 2))
    return SAMPLE_ROWS


def check_memory(settings: NetworkSettings, search: Method | None, rows: int, inputs: int, outputs: int) -> None:
    """Refuse settings that need more than about 1 GB beside the table itself."""
    weights, sample = (
        full_layers(settings, inputs, outputs).n_weights,
        min(rows, sample_rows(settings, inputs, outputs)),
    )
    nodes = sum(settings.layer_sizes)
    training = 100 * weights + 3 * sample * outputs * (nodes + outputs) + 4 * sample * nodes
    searching = 0 if search is None else 5 * search.most_evals * dimension(settings, inputs, outputs)
    if (size := 8 * max(training, searching)) > MOST_BYTES:
        remedy = "fewer nodes or columns" if training > searching else "a smaller search, or fewer nodes or columns"
        raise ValueError(
            f"A network of {weights:,} weights with these settings needs about {size / 1e9:,.1f} GB of memory, "
            f"and the limit is {MOST_BYTES / 1e9:g} GB. Use {remedy}."
        )


def estimated_seconds(settings: NetworkSettings, search: Method | None, rows: int, inputs: int, outputs: int) -> float:
    """The time of a fit on one laptop core, within a factor of about three. A ValueError if it would be refused."""
    check_memory(settings, search, rows, inputs, outputs)
    weights, sample = (
        full_layers(settings, inputs, outputs).n_weights,
        min(rows, sample_rows(settings, inputs, outputs)),
    )
    nodes = sum(settings.layer_sizes)

    def epoch(trainer: str, rows: int) -> float:
        passes = 5e-5 + rows * (2e-10 * weights + 2e-8 * nodes)
        if trainer == "sgd":
            return rows * (3e-5 + 4e-9 * weights)
        if trainer_for(trainer, rows * outputs, weights) != "lm":
            return 2 * passes
        jacobian = 0 if in_row_space(rows * outputs, weights) else 1e-9 * rows * outputs * weights
        return 2 * passes + jacobian + 1e-10 * step_work(rows * outputs, weights)

    seconds = min(settings.epochs, 50 if settings.trainer == "lm" else settings.epochs) * epoch(settings.trainer, rows)
    if settings.weight_decay is None:
        seconds += 150 * epoch("lm", sample)
    if search is not None:
        evals = (explicit_search(settings, search, inputs, outputs).iterations or 0) * search.most_evals
        each = 2e-5 + 1e-8 * sample * nodes + 5e-11 * sample * dimension(settings, inputs, outputs)
        if settings.fitness == "trained":
            each = min(settings.fitness_epochs, 15) * epoch(settings.trainer, sample)
        seconds += evals * each
    return seconds
