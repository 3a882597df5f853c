"""Normalizing, tokenizing and detokenizing, as OpenNMT's tools do."""
