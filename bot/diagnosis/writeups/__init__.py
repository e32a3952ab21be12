"""Writeups and lessons as a source of candidates: by their rules, and by similarity."""
