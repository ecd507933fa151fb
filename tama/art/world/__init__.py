"""The pet's world: postcards from its trips, and the room that it comes home to."""
