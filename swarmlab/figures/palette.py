"""Colours that differ in lightness as well as hue, so that colour-blind viewers can tell them apart."""

BLUE, ORANGE, GREEN, PINK, YELLOW, SKY, AMBER, GREY = (
    "#1f77c9", "#d55e00", "#009e73", "#cc79a7", "#f0d030", "#56b4e9", "#e69f00", "#8a8f98",
)  # fmt: skip
SERIES = (BLUE, ORANGE, GREEN, PINK, AMBER, SKY, "#8d6bd6", GREY)
DASHES = ("solid", "dash", "dot", "dashdot")
BEHAVIOURS = (BLUE, YELLOW, ORANGE, PINK)  # follow, swarm, forage, fall back

# The map, from its best values to its worst. It is muted, so that the agents stand out.
LIGHT_MAP = ("#fffdf2", "#dcebdc", "#a9cdc9", "#7ba3b3", "#5d7896")
DARK_MAP = ("#6b9a96", "#437279", "#2c5062", "#1c3247", "#111a2b")
MAP_BANDS = 14
HEAT = ("#fffbe0", "#b5dccb", "#6495c4")  # light enough throughout for dark numbers
