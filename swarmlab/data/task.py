"""What to learn from a table, and how to test it."""

from dataclasses import dataclass

from swarmlab.settings import Settings, setting

SPLITS = {
    "auto": "Automatic",
    "random": "Random rows",
    "last": "The last rows",
    "given": "The file's own test rows",
    "kfold": "Cross-validation",
}
FILE_ORDER = "(file order)"  # as `time`: the rows are already in order, one step apart
ROLES = {
    "targets": "What to predict. By default, the last column.",
    "inputs": "What to predict from. By default, every other column but row numbers, ids and dates.",
    "categories": "Columns whose numbers are labels. A target of labels makes a classifier.",
    "known_ahead": "In a time series, inputs whose future values are known, such as the day of the week.",
}


@dataclass(frozen=True, kw_only=True)
class Task(Settings):
    targets: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    known_ahead: tuple[str, ...] = ()
    time: str | None = None  # by default, a column of dates or a counter, if there is one

    split: str = setting(
        "auto", str, "Test on",
        "Automatic takes the file's own test rows if it has any, the last rows of a time series, or else random rows.",
        choices=tuple(SPLITS),
    )  # fmt: skip
    test_share: float = setting(
        0.2, float, "Test share", "The share of the rows that is kept from training, to test on.",
        positive=True, high=0.95, slider=(0.05, 0.5),
    )  # fmt: skip
    folds: int = setting(
        5, int, "Folds", "How many parts take turns as the test rows.", low=2, high=1000, slider=(2, 20)
    )
    lags: tuple[int, ...] | None = setting(
        None, tuple, "Lags", "Makes it a time series: how many steps back the inputs lie, such as 1, 2, 96.",
        low=1, high=10**6,
    )  # fmt: skip
    horizon: int = setting(1, int, "Horizon", "How many steps ahead to forecast.", low=1, high=1000, slider=(1, 100))
    season: int | None = setting(
        None, int, "Season", "The steps in one cycle, such as 12 months. It adds seasonal baselines.", low=2, high=10**6
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for role in ROLES:
            names = getattr(self, role)
            names = [names] if isinstance(names, str | int) else names
            object.__setattr__(self, role, tuple(dict.fromkeys(map(str, names))))
        if self.lags:
            object.__setattr__(self, "lags", tuple(sorted(set(self.lags))))
        elif self.time or self.known_ahead or self.season or self.horizon > 1:
            raise ValueError("time, known_ahead, horizon and season belong to a time series, which needs lags too.")
