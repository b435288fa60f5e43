"""The exercises, one file for each lesson. Each file lists its own in ``EXERCISES``."""
