extends RefCounted
## The nodes that a scan must visit. A game may have many thousands of others, so the tree is never walked.

const Extent := preload("extent.gd")
const VISITED := &"_gaze_visited"  # one group for all kinds, so that Godot sorts them together
const SETTINGS := &"_gaze_settings"
## Pixels. A picture that is no larger is taken for a cursor or a speck, and hides nothing.
const CURSOR := 64.0

var _tree: SceneTree
var _sprites := {}  # all that can become covers
var _new_sprites := {}


func _init(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)
	_add_branch(tree.root)


## In the tree's order. Sprites are measured when they are new and, if `thorough`, again.
func nodes(thorough: bool) -> Array[Node]:
	for node in _tree.get_nodes_in_group(&"gaze") + _tree.get_nodes_in_group(&"gaze_blocker"):
		node.add_to_group(VISITED)
		if node is not Control and node is not GeometryInstance3D:
			_add_stand_ins(node)
	for sprite: CanvasItem in _sprites if thorough else _new_sprites:
		var scale := _tree.root.get_final_transform() * sprite.get_global_transform_with_canvas()
		if not is_small(scale * Extent.rect(sprite)):
			sprite.add_to_group(VISITED)
	_new_sprites.clear()
	return _tree.get_nodes_in_group(VISITED)


## The nodes that change how others show.
func settings() -> Array[Node]:
	return _tree.get_nodes_in_group(SETTINGS)


static func is_small(bounds: Rect2) -> bool:
	return bounds.size.x <= CURSOR and bounds.size.y <= CURSOR


func _add(node: Node) -> void:
	if node is Control or node is Viewport:
		node.add_to_group(VISITED)
	if node is Window or node is CanvasModulate:
		node.add_to_group(SETTINGS)
	elif node is Sprite2D or node is AnimatedSprite2D or node is Polygon2D:
		_sprites[node] = true
		_new_sprites[node] = true


func _remove(node: Node) -> void:
	_sprites.erase(node)
	_new_sprites.erase(node)


func _add_branch(node: Node) -> void:
	_add(node)
	for child in node.get_children(true):
		_add_branch(child)


## A node that has no extent of its own, such as a body, is where its children are.
func _add_stand_ins(node: Node) -> void:
	if node is GeometryInstance3D or node is Viewport or Extent.exists(node):
		node.add_to_group(VISITED)
	else:
		for child in node.get_children():
			_add_stand_ins(child)
