"""`swarmlab compare`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd

from swarmlab.commands.options import check_outputs, dataset, given, recipe
from swarmlab.commands.terminal import progress_line, tell
from swarmlab.data.task import Task
from swarmlab.landscapes import landscape
from swarmlab.landscapes.terrain import parse_bounds
from swarmlab.networks.settings import BP, WNN
from swarmlab.search import AFSA, BAS
from swarmlab.search.catalogue import parse_method
from swarmlab.settings import SEED, Settings
from swarmlab.studies.comparison import run_comparison
from swarmlab.studies.network_studies import does_search_help, sweep_network
from swarmlab.studies.study import BUDGET, SEEDS, Runner, runs_csv
from swarmlab.studies.sweeps import Grid, parse_values, sweep

USUAL_METHODS = ("bas", "afsa", "pso", "de", "random")


def run(options: Namespace) -> None:
    check_outputs([options.out], (options.data, options.test))
    SEED.check("--seed", options.seed)
    with _workers(options) as n_jobs, progress_line() as progress:
        runner = Runner(n_jobs, progress, options.out)
        try:
            heading, study = _on_a_table(options, runner) if options.data else _on_a_landscape(options, runner)
        except KeyboardInterrupt:
            if options.out:
                tell([f"\nThe finished runs are in {options.out}. The same command goes on from there."])
            elif runner.finished:
                tell(["\nThe finished runs follow. Save them, and give that file as --out to go on from there."])
                sys.stdout.write(runs_csv(pd.DataFrame(runner.finished)))
            raise
    print(heading, study.summary().to_string(index=False, float_format="{:.4g}".format), study.verdict(), sep="\n")


def _on_a_landscape(options: Namespace, runner: Runner) -> tuple[str, Any]:
    if stray := given(options, BAS, AFSA, BP, WNN, Task):
        name = next(iter(stray)).replace("_", "-")
        raise ValueError(f"--{name} goes with --data. A method's settings follow its name, as in --method bas:eta=0.9.")
    bounds = parse_bounds(options.bounds) if options.bounds else None
    land = landscape(
        options.landscape or "rastrigin", options.dim, bounds, maximize=options.maximize, shifted=options.shifted
    )
    methods = {text: parse_method(text) for text in options.method or (("bas",) if options.sweep else USUAL_METHODS)}
    seeds = range(options.seed, options.seed + SEEDS.check("--seeds", options.seeds))
    budget = BUDGET.check("--max-evals", options.max_evals)
    heading = (
        f"{land.title}{' (shifted)' * land.shifted}, {land.dim}-D, {len(seeds)} seeds, {budget:,} evaluations each."
    )
    if options.sweep:
        method, *others = methods.values()
        if others:
            raise ValueError("A sweep takes one --method.")
        return heading, sweep(method, land, _grid(options.sweep, method), seeds, budget, runner)
    comparison = run_comparison(methods, land, seeds, budget, runner)
    return f"{heading} Success is ending {comparison.goal.words(land)}.", comparison


def _on_a_table(options: Namespace, runner: Runner) -> tuple[str, Any]:
    if options.landscape or options.method:
        raise ValueError("--data studies a network, so it takes no landscape and no --method.")
    chosen, data = recipe(options), dataset(options)
    tell(data.notes)
    if options.sweep:
        return f"{chosen.label}.", sweep_network(
            data, chosen, _grid(options.sweep, chosen.network), options.seed, runner
        )
    heading = (
        f"{options.splits} splits. A difference is against the network alone, split by split; below zero is better."
    )
    return heading, does_search_help(data, chosen, options.splits, options.seed, runner)


def _grid(texts: list[str], settings: Settings) -> Grid:
    pairs = (text.partition("=") for text in texts)
    return {
        name: parse_values(settings, name, values) for name, values in ((n.replace("-", "_"), v) for n, _, v in pairs)
    }


@contextmanager
def _workers(options: Namespace) -> Iterator[int]:
    """The number of jobs, on this machine or on the cluster."""
    if not options.scheduler:
        yield options.jobs
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--scheduler needs Dask. In the checkout, run: pip install ".[dask]"') from None
    from joblib import parallel_config

    with Client(options.scheduler, timeout=10), parallel_config(backend="dask"):
        yield -1
