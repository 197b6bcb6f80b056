"""A simulated participant: what they want, how they say it, and how it is misheard."""
