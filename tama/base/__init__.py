"""Errors, files, folders and fingerprints: what every other package stands on."""
