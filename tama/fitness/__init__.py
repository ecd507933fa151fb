"""Workouts from files and services, a module for each."""
