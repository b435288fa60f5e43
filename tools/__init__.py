"""Scripts for those who maintain the course. They are not part of the package."""
