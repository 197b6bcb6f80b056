# The nodes' ROS parameters; docs/ros.md describes them. To change some, put just those in a file
# of the same form and give it to `nao-dialogue sim --params`.

/**:
  ros__parameters:
    # What the terminal and the console suggest to a newcomer.
    examples:
      - walk forward
      - turn left a little
      - what do you see
      - pick up the red object
      - put it down
      - bring the blue object to the landmark
      - stop

/**/manager:
  ros__parameters:
    action_lifetime: 5.0  # seconds of real time within which an action must reach its node
    candidates: 50        # how many of the best candidates dialogue/belief lists
    reload: true          # load the domain again whenever one of its files is saved
    reflexes: [Do(Stop)]  # with --manager wizard, what the rules still do without asking
    # What a recording holds beside the dialogue: always, with --record-sound and --record-images.
    other_topics:
      - odom nav_msgs/msg/Odometry
      - objects visualization_msgs/msg/MarkerArray
      - sim/world std_msgs/msg/String
      - sim/user std_msgs/msg/String
      - sight/outlook std_msgs/msg/String
    sound_topics:
      - audio std_msgs/msg/UInt8MultiArray
      - robot_speaking std_msgs/msg/Bool
      - robot_words std_msgs/msg/String
    image_topics: [camera/bottom/image_raw sensor_msgs/msg/Image]

/**/player:
  ros__parameters:
    delay: 2.0  # seconds in which RViz and others can find the topics before they play
    # What is played beside the dialogue. List nothing that a robot obeys.
    topics:
      - odom nav_msgs/msg/Odometry
      - joint_states sensor_msgs/msg/JointState
      - objects visualization_msgs/msg/MarkerArray
      - camera/bottom/image_raw sensor_msgs/msg/Image
      - camera/front/image_raw sensor_msgs/msg/Image
      - sim/world std_msgs/msg/String

/**/terminal:
  ros__parameters:
    show_map: true  # draw the table after each movement
    # A typed line with one of these words does not wait until the robot is idle.
    interrupting_words: [
      stop, halt, wait, freeze, pause, whoa, enough, abort, cancel, quit, cease, hold, hang, stay,
      still, "no", nope, not, "don't", wrong, instead, actually, meant]

/**/speech:
  ros__parameters:
    engine: moonshine  # or vosk, with `model`; docs/speech.md has the rest
    # device: USB      # part of a local microphone's name, or its number

/**/simulated_user:
  ros__parameters:
    max_turns: 200  # the user gives up after so many utterances
    # goal: RedObj  # the object to fetch; without it, the seed chooses one
    # goals: true   # ask for the whole errand, as with --goals
    # recogniser: mine.yaml  # from `learn recogniser`, in place of config/recogniser.yaml

/**/simulator:
  ros__parameters:
    naoqi: "2.8"  # or "2.1": sets the field of view, the version and what moveTo returns
    drift: 1.0    # scales the error of walking; 0 makes odometry exact
    # faults: [life, head-touch@20]  # docs/simulator.md lists them

/**/motion:
  ros__parameters:
    avoid_obstacles: true  # NAOqi's own rule, which halts a walk near any object or person
    stop_confidence: 0.2   # "stop" heard this surely halts the robot, whatever the manager decides

/**/perception:
  ros__parameters:
    period: 0.25    # seconds between frames; never more than ten a second of real time
    half_life: 1.0  # seconds in which belief in an object that is out of sight halves
