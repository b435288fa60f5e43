"""Panels, verdicts and other pieces that the explorers use."""
