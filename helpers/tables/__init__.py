"""Tables: the bundled data sets, and a student's own file."""
