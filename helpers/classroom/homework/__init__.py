"""The homeworks and their questions."""
