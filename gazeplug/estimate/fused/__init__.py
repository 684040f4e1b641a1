"""The default method: a model of the tracker, a model of the eye's targets, and a decision rule."""
