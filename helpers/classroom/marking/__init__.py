"""From a folder of hand-ins to a gradebook and a report."""
