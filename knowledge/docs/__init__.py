"""A project's manual, read by section."""
