"""The rule language: values, patterns, conditions, effects, and the XML reader."""
