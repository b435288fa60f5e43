"""The homeworks and their questions.

Importing `questions` defines the course's own, so they always come before an instructor's.
"""

from helpers.classroom.homework import questions

__all__ = ["questions"]
