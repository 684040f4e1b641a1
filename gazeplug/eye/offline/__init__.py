"""The filters behind `eye.movements` and `eye.fixations`."""
