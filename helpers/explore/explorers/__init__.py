"""One file for each explorer. Each says only what to draw for its controls' values."""
