"""Checks of what a writeup advises, as opposed to when it matches. Loading and answering never run them."""
