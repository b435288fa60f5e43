"""Say what is wrong: the findings, their ranking, and the box that shows them."""
