"""What `gazeplug doctor` and `gazeplug bench` measure."""
