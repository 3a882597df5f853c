"""Lines into tokens and back, as OpenNMT's tools do it."""
