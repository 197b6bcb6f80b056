"""The Nao robot, its table, and a simulation of both."""
