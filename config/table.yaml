# The table, in metres and radians. The origin is a corner, and x runs along the long side.
# docs/simulator.md describes every key.
size: [2.4, 1.6]
start: [0.45, 0.50, 0.0]  # x, y and heading of the robot when the bridge starts
edge_margin: 0.20         # the robot's centre keeps this far from an edge, and more with drift
# How far odometry is expected to err (standard deviations). docs/robot.md says how to measure it.
drift: {length: 0.03, turn: 0.015, veer: 0.02}
robot_radius: 0.10        # a wall nearer to its centre than this counts as a hit
marker_size: 0.07         # the side of a marker's black square

walls:
  - {start: [0.85, 0.0], end: [0.85, 0.60]}
  - {start: [1.50, 1.00], end: [1.50, 1.6]}

objects:
  - {name: RedObj, marker: 84, position: [2.10, 0.50], colour: [200, 40, 40]}
  - {name: BlueObj, marker: 107, position: [2.10, 0.90], colour: [40, 70, 200]}

landmark: {position: [0.35, 1.10], radius: 0.15, marker: 64}
