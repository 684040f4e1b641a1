extends "stage.gd"
## The demo, where a test can read its caption.


func _ready() -> void:
	get_tree().root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	add(load("res://demo/demo.tscn").instantiate(), self)


func caption() -> String:
	return $Demo/Caption.text
