"""Setting up: locations and cameras, one at a time or by the sheet."""
