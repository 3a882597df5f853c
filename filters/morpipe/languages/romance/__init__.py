"""What French, Spanish and Italian share. It is no language, and so has no `CODES`."""
