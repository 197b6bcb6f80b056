"""Learns the parameters of rules, from a wizard and from interaction."""
