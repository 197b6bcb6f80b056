"""The study of Lison (2015): simulated participants, two baseline managers, and the analysis."""
