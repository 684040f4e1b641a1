"""From a recording to its fixations and the objects that they were on."""
