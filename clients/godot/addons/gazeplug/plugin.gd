@tool
extends EditorPlugin


func _enable_plugin() -> void:
	add_autoload_singleton("Gaze", "res://addons/gazeplug/gaze.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton("Gaze")
