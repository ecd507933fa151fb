"""What the pet does and what is around it. `art.stage` puts the parts together."""
