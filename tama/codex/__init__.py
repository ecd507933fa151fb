"""Pets in Codex's format: reading one to wear, and drawing ours as one."""
