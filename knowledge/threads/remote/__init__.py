"""Reads threads from a forum's own API."""
