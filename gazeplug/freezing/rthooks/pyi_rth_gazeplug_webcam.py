# Runs before the game's script. In the camera's process, it never returns.
__import__("gazeplug.webcam")
