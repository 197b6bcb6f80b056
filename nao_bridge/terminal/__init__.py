"""Playing the scenario from a terminal: typed lines in, a transcript and a map out."""
