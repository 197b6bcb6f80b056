# How the right arm picks up and puts down an object 0.18 m high. Angles are in radians.
# These poses suit the simulated Nao. They have never run on a real one: tune them first.
posture_speed: 0.5  # share of top speed for crouching and standing up
joint_speed: 0.2    # the same for the head, arm and hand
tolerance: 0.012    # metres by which the object may be off its place when the robot crouches

arm:
  # Crouching, drawn back and clear of the object.
  ready: {RShoulderPitch: 1.7, RShoulderRoll: -0.6, RElbowYaw: 1.3, RElbowRoll: 1.4}
  # Crouching, with the hand against an object that stands 0.18 m ahead and 0.04 m to the right.
  reach: {RShoulderPitch: 1.13, RShoulderRoll: 0.13, RElbowYaw: 0.94, RElbowRoll: 0.49}
  # Standing, with the object held up in view of the bottom camera.
  show: {RShoulderPitch: 1.01, RShoulderRoll: 0.12, RElbowYaw: 0.96, RElbowRoll: 0.57}

head:
  ahead: {HeadYaw: 0.0, HeadPitch: 0.0}
  down: {HeadYaw: -0.1, HeadPitch: 0.4}
  hand: {HeadYaw: -0.22, HeadPitch: 0.15}  # at the object that the arm shows
  # Where else to look, in this order, for an object that is neither ahead nor below.
  search:
    - {HeadYaw: 0.7, HeadPitch: 0.15}
    - {HeadYaw: -0.7, HeadPitch: 0.15}

# To run behaviours that are stored on the robot, in place of `ready` and `reach`:
# behaviours: {pick_up: my-package/pick-up, release: my-package/release}
