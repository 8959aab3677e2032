"""BP and wavelet networks: a search picks the starting weights, and a trainer finishes."""
