"""Lesson 11's form: upload a file, choose its columns, and fit them."""
