"""Records dialogues as ROS 2 bags, reads them, and runs them through the manager again."""
