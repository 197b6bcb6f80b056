"""Model-based Bayesian reinforcement learning (section 4.2 of Lison 2015)."""
