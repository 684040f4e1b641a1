"""Compares conditions: participants' attributes, and statistics over participants."""
