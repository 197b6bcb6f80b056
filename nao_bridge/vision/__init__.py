"""From markers in camera frames to beliefs about objects."""
