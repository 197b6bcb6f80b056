"""A dialogue manager built on probabilistic rules (Lison 2015)."""
