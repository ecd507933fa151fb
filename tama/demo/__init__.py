"""Scripted shows. None of them touches the real pet."""
