"""What the bot says next in a case. Nothing here reads or writes the database, the network or the clock."""
