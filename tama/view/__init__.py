"""One view model made from the pet's state, and the text that is drawn from it."""
