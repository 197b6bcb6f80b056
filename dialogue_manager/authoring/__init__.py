"""Tools for the authors of domains: check one, chat with it, and test it on example dialogues."""
