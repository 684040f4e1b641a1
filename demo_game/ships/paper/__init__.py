"""The game of section 6 of Hillaire et al. 2010, as the experiment runs it."""
