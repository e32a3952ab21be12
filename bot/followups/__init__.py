"""Tells what a member's next message means, with the encoder and a small trained network."""
