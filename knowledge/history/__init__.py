"""What each release of a Python project contains, read from its source without running it."""
