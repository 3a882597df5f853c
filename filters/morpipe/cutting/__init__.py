"""Cutting speech into C-units, and marking its mazes, as a trained transcriber does."""
