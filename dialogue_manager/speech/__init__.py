"""From sound to N-best lists: end-pointing, recognisers and calibration."""
