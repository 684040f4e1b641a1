"""What surrounds every game: the menus, the tracker's set-up, the shared keys and the score."""
