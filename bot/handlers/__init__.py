"""What each message, command, button and form does. `table.py` lists the handlers."""
