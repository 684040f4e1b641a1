extends RefCounted
## The nodes that a scan must visit. A game may have many thousands of others, so the tree is never walked.

const Extent := preload("extent.gd")
const VISITED := &"_gaze_visited"  # one group for all kinds, so that Godot sorts them together
const SETTINGS := &"_gaze_settings"
## Pixels. A picture that is no larger is taken for a cursor or a speck, and hides nothing.
const CURSOR := 64.0
const NO_AREA := (
	"Neither it nor a child of it has an area that the add-on knows. Add a control, a sprite, a polygon, "
	+ "a CollisionShape2D or a mesh to it, or in 2D give it gaze_parts."
)
const NO_PARTS := "gaze_parts is unsupported on this kind of node. Put it on the mesh or the canvas item."
const MEASURED := 200  # sprites in one scan

var _tree: SceneTree
var _sprites := {}  # all that can become covers
var _unmeasured := []


func _init(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)
	_add_branch(tree.root)


## It changes when a node is marked or unmarked, and when one that counts comes, goes or is reordered.
func roster() -> Array:
	return [&"gaze", &"gaze_blocker", VISITED].map(_tree.get_nodes_in_group)


## In the tree's order. Of the unmarked sprites, those that are large and on screen count. Some are measured
## anew each time, or all if it is `thorough`.
func nodes(thorough: bool, faults: Dictionary) -> Array[Node]:
	if thorough or not _unmeasured:
		_unmeasured = _sprites.keys()
	for count in _unmeasured.size() if thorough else mini(_unmeasured.size(), MEASURED):
		var sprite: Variant = _unmeasured.pop_back()
		if is_instance_valid(sprite) and sprite in _sprites and not sprite.is_in_group(&"gaze"):
			_measure(sprite)
	for node in _tree.get_nodes_in_group(&"gaze") + _tree.get_nodes_in_group(&"gaze_blocker"):
		node.add_to_group(VISITED)
		if node is Control or node is GeometryInstance3D:
			continue
		if not _add_stand_ins(node):
			faults[node] = NO_AREA
		elif node is not CanvasItem and node.has_meta(&"gaze_parts"):
			faults[node] = NO_PARTS
	return _tree.get_nodes_in_group(VISITED)


## The nodes that change how others show.
func settings() -> Array[Node]:
	return _tree.get_nodes_in_group(SETTINGS)


static func has_area(item: CanvasItem) -> bool:
	return Extent.exists(item) or item.has_meta(&"gaze_parts")


static func is_small(bounds: Rect2) -> bool:
	return bounds.size.x <= CURSOR and bounds.size.y <= CURSOR


func _add(node: Node) -> void:
	if node is Control or node is Viewport:
		node.add_to_group(VISITED)
	if node is Window or node is CanvasModulate:
		node.add_to_group(SETTINGS)
	elif node is Sprite2D or node is AnimatedSprite2D or node is Polygon2D:
		_sprites[node] = true
		_unmeasured.append(node)  # new ones come first
		if _unmeasured.size() > 2 * _sprites.size() + MEASURED:  # nothing scans while there is no service
			_unmeasured.clear()


func _remove(node: Node) -> void:
	_sprites.erase(node)


func _measure(sprite: CanvasItem) -> void:
	var bounds := sprite.get_global_transform_with_canvas() * Extent.rect(sprite)
	if (
		bounds.intersects(sprite.get_viewport_rect())
		and not is_small(_tree.root.get_final_transform() * bounds)
	):
		sprite.add_to_group(VISITED)
	elif sprite.is_in_group(VISITED):
		sprite.remove_from_group(VISITED)


func _add_branch(node: Node) -> void:
	_add(node)
	for child in node.get_children(true):
		_add_branch(child)


## A node that has no area of its own, such as a body, is where its children are. Gives whether any has one.
func _add_stand_ins(node: Node) -> bool:
	if node is GeometryInstance3D or node is Viewport or (node is CanvasItem and has_area(node)):
		node.add_to_group(VISITED)
		return true
	return true in node.get_children().map(_add_stand_ins)
