"""`swarmlab predict`."""

import sys
from argparse import Namespace

from swarmlab.commands.options import reading
from swarmlab.commands.terminal import tell
from swarmlab.data.writing import as_csv
from swarmlab.networks.model_file import load_model


def run(options: Namespace) -> None:
    model = load_model(options.model)
    rows = (model.forecast if options.forecast else model.predict)(options.data, **reading(options))
    tell(rows.attrs.get("notes", ()))
    sys.stdout.write(as_csv(rows))
