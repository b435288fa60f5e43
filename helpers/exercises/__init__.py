"""The exercise checker, with its hints, solutions and known mistakes."""
