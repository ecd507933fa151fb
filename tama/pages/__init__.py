"""What is printed or saved: the card, album, log, stats, recap and their SVG files."""
