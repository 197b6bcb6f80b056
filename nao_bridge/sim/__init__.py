"""The simulated Nao: a table world behind the NAOqi services."""
