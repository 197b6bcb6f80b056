version: 1
heed: 0.1
heed_while_moving: 0.9
confirm: 0.2
act: 0.3
