"""The command line: its options, which come from the declarations of the settings, and its manners."""

import argparse
import io
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from swarmlab import __version__
from swarmlab.data.samples import SAMPLES
from swarmlab.data.task import FILE_ORDER, ROLES, Task
from swarmlab.networks.settings import BP, NETWORKS, WNN
from swarmlab.search import AFSA, BAS, METHODS
from swarmlab.settings import Spec

_DATA_HELP = f"a CSV, text, Excel or .mat file, or a sample: {', '.join(SAMPLES)}"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"swarmlab: {message} (see {self.prog} --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale says
    options = _parser().parse_args(arguments)
    try:
        import_module(f"swarmlab.commands.{options.command or 'dashboard'}").run(options)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, MemoryError) as error:
        print(f"swarmlab: {str(error).partition(chr(10))[0] or 'There is not enough memory.'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("swarmlab: interrupted.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="swarmlab", description="With no command, opens the dashboard.")
    parser.add_argument("--version", action="version", version=f"swarmlab {__version__}")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 serves the whole room (default: this machine only)"
    )
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    commands = parser.add_subparsers(dest="command")

    fit = commands.add_parser("fit", help="train a network, and test it beside the baselines")
    fit.add_argument("data", metavar="DATA", help=_DATA_HELP)
    fit.add_argument("--seed", type=int, default=0, help="of the split and the network (default: 0)")
    fit.add_argument("--out", type=Path, metavar="MODEL.json", help="save the model")
    fit.add_argument("--report", type=Path, metavar="REPORT.html", help="write the report")
    fit.add_argument("--predictions", type=Path, metavar="FILE.csv", help="write each row's prediction")
    _add_training(fit)

    predict = commands.add_parser("predict", help="write a saved model's predictions as CSV")
    predict.add_argument("model", type=Path, metavar="MODEL.json")
    predict.add_argument("data", metavar="DATA", help=_DATA_HELP)
    predict.add_argument("--forecast", action="store_true", help="for a time series: only the steps past its end")
    _add_reading(predict)

    compare = commands.add_parser("compare", help="compare methods or settings over many seeds")
    add = compare.add_argument
    add("landscape", nargs="?", metavar="LANDSCAPE", help="a name or a formula (default: rastrigin)")
    add("--method", action="append", metavar="NAME[:SETTING=VALUE,…]",
        help=f"one of {', '.join(METHODS)}, as in bas:eta=0.9; repeat it (default: five of them)")  # fmt: skip
    add("--dim", type=int, help="the number of variables (default: 2)")
    add("--bounds", metavar="LOW,HIGH[;…]", help="for all variables or for each, as in --bounds=-5,5")
    add("--maximize", action="store_true", default=None, help="look for the largest value")
    add("--shifted", action="store_true", help="move a central optimum away from the centre")
    add("--max-evals", type=int, default=2000, help="each run's budget of evaluations (default: 2000)")
    add("--seeds", type=int, default=30, help="runs of each method (default: 30)")
    add("--seed", type=int, default=0, help="the first seed (default: 0)")
    add("--sweep", action="append", metavar="SETTING=VALUE,…", help="vary one or two settings of a method or a network")
    add("--data", metavar="DATA", help="study a network on this table instead: does the search help, or a --sweep")
    add("--splits", type=int, default=10, help="with --data: how many splits (default: 10)")
    add("--jobs", type=int, default=0, help="worker processes (default: all cores, if the study is long enough)")
    add("--scheduler", metavar="ADDRESS", help="send the runs to this Dask cluster")
    add("--out", type=Path, metavar="RUNS.csv", help="add each run to this file, and skip those that it holds")
    _add_training(compare)
    return parser


def _add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the file").add_argument
    add("--encoding", help="of a text file, such as GBK, Windows-1252 or UTF-16 (default: UTF-8)")
    add("--sheet", help="of a workbook")
    add("--variables", nargs="+", metavar="NAME", help="of a .mat file: the inputs, then the target")
    add("--header", metavar="yes|no|ROW", help="whether, or where, the file names its columns")
    add("--decimal", choices=".,", metavar=".|,", help="the decimal sign")


def _add_training(parser: argparse.ArgumentParser) -> None:
    _add_reading(parser)
    table = parser.add_argument_group("columns and split")
    for flag, role in zip(("--target", "--input", "--category", "--known-ahead"), ROLES, strict=True):
        table.add_argument(flag, dest=role, action="append", metavar="COLUMN", help=f"{ROLES[role]} Repeat for more.")
    table.add_argument("--time", metavar="COLUMN", help=f'The time of each row of a series, or "{FILE_ORDER}".')
    table.add_argument("--test", metavar="FILE", help="A separate file of test rows.")
    _add_settings(table, Task.specs())
    network = parser.add_argument_group("network")
    network.add_argument("--network", choices=NETWORKS, default="bp", help="Default: bp.")
    network.add_argument("--published", action="store_true", help="Start from the published settings.")
    _add_settings(network, WNN.specs() | BP.specs())
    search = parser.add_argument_group("the network's search")
    search.add_argument("--search", choices=("bas", "afsa", "none"), help="Default: bas for bp, afsa for wnn.")
    _add_settings(search, AFSA.specs() | BAS.specs())


def _add_settings(group: Any, specs: Mapping[str, Spec]) -> None:
    """Values stay text here, since a name such as `hidden` means something different to each network."""
    for name, spec in specs.items():
        shape = {bool: "yes|no", tuple: "N[,N…]", int: "N", float: "X"}.get(spec.kind, "NAME")
        choices = f" ({', '.join(spec.choices)})" if spec.choices else ""
        group.add_argument(f"--{name.replace('_', '-')}", metavar=shape, help=spec.help + choices)
