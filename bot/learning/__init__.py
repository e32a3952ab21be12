"""What the bot learns from a project: importing it, storing it, indexing it and searching it."""
