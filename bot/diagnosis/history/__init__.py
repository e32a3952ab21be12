"""Answers from release histories: which release a traceback comes from, and what changed since."""
