"""Builds the release histories that ship in knowledge/data/history, with the reader that `learn repo` uses."""
