"""The ROS 2 nodes that know no robot, and the base classes of all nodes."""
