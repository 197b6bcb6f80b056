"""Referring expressions that adapt to an unknown user, after Janarthanam and Lemon (2010)."""
