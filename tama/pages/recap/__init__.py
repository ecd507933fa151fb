"""The story of a week or a year together, as text and as a poster."""
