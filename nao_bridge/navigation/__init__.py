"""Goal-level commands as steps, for the bridge and the study alike. Nothing here calls a robot."""
