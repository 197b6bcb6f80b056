"""The ROS 2 nodes that know the Nao or the table."""
