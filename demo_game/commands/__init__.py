"""The commands of `gazeplug-demo`."""
