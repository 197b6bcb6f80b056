# The automaton's thresholds: the lowest confidence for each reaction. docs/study.md describes them.
version: 1
source: A 2013 draft of Pierre Lison's thesis
heed: 0.49               # below this a result is ignored; from here the robot asks for a repeat
heed_while_moving: 0.61
confirm: 0.61            # from here it asks for confirmation
act: 0.73
