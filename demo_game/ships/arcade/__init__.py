"""The arcade mode: waves of enemies that shoot back."""
