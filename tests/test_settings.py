import pytest

from swarmlab.data.task import Task
from swarmlab.networks.settings import NETWORKS
from swarmlab.search import METHODS
from swarmlab.settings import as_text

KINDS = [*METHODS.values(), *NETWORKS.values(), Task]


@pytest.mark.parametrize("kind", KINDS)
def test_every_default_and_slider_position_survives_being_written_as_text(kind):
    for name, spec in kind.specs().items():
        for value in [getattr(kind(), name), *(spec.spread(9) if spec.slider or spec.choices else [])]:
            assert spec.parse(name, as_text(value)) == value
        assert spec.help.endswith(".")
