"""Drives a Nao, real or simulated, through libqi."""
