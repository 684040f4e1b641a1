"""Learns importance maps."""
