"""`swarmlab fit`."""

from argparse import Namespace
from pathlib import Path

from swarmlab.commands.options import check_outputs, dataset, recipe
from swarmlab.commands.terminal import progress_line, tell
from swarmlab.data.writing import as_csv, write_whole
from swarmlab.networks.model_file import save_model
from swarmlab.studies.training import assess


def run(options: Namespace) -> None:
    check_outputs((options.out, options.report, options.predictions), (options.data, options.test))
    chosen, data = recipe(options), dataset(options)
    tell(data.notes)
    with progress_line() as progress:
        result = assess(data, chosen, options.seed, progress)
    tell(note for note in result.notes if note not in data.notes)
    if options.out:
        save_model(result.model, options.out)
    if options.predictions:
        write_whole(options.predictions, as_csv(result.predictions()))
    if options.report:
        from swarmlab.figures.report import report

        write_whole(options.report, report(result, Path(options.data).name))
    print(result)
    if result.model.classes:
        print(f"\nTest rows by class:\n{result.confusion().to_string()}")
    for target in result.model.targets if result.model.horizon > 1 else ():
        print(
            f"\nTest RMSE of {target}:\n{result.by_step(target).to_string(index=False, float_format='{:.4g}'.format)}"
        )
    if result.forecast is not None:
        print(f"\nForecast:\n{result.forecast.to_string(index=False)}")
