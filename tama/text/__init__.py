"""Text as every layer needs it: translated, made safe, measured in cells and styled."""
