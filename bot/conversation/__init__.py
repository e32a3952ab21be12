"""The vocabulary that the other packages and the adapters share: events, replies, commands and the case."""
