"""The gradient-descent-course command."""
