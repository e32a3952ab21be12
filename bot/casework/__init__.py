"""Loads what the dialogue needs, diagnoses a case, and stores the result with its replies."""
