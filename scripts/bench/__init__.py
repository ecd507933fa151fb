"""`make bench`: each speed budget beside its measured figure. Needs Linux."""
