"""The maths of the course: cost, gradient, descent and fit. It draws nothing."""
