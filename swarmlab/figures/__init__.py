"""Results as pictures: charts, the animated player, and the files that they download as."""
