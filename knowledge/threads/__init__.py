"""A community's threads: reading them from exports, and finding the answer in each."""
