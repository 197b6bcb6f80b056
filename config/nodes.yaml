# The nodes' ROS parameters; docs/ros.md describes them. To change some, put just those in a file
# of the same form and give it to `nao-dialogue sim --params`.

/**/manager:
  ros__parameters:
    action_lifetime: 5.0  # seconds of real time within which an action must reach its node
    candidates: 5         # how many of the best candidates dialogue/belief lists

/**/terminal:
  ros__parameters:
    # A typed line with one of these words does not wait until the robot is idle.
    interrupting_words: [stop, halt, wait, freeze, "no"]
    examples:
      - walk forward
      - turn left a little
      - what do you see
      - pick up the red object
      - put it down
      - stop
