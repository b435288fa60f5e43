"""Call a function safely, and compare its results with those of an exercise."""
