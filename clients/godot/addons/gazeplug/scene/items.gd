extends RefCounted
## The items and the views of one scan. Ask for nodes in the tree's order.

const Item := preload("item.gd")
const Shape := preload("shape.gd")
const View := preload("view.gd")
const WINDOW_LAYER := 1024  # the canvas layer on which Godot draws embedded windows
const FIRST_FOR_INPUT := 1 << 32  # whatever the layers, they get clicks first
const NO_CONTAINER := (
	"Its SubViewport is not in a SubViewportContainer, so its place on the screen is not known. "
	+ "That is unsupported. Mark the node that shows the texture, or parts of it."
)
const NATIVE_WINDOW := (
	"It is in a window of its own, which is unsupported. "
	+ "Turn on the project setting display/window/subwindows/embed_subwindows."
)

## The whole window.
var window := Shape.new()
## The root's comes first.
var views: Array[View] = []
var by_node := {}

var _shut := {}  # the windows that have an exclusive child
var _tints := {}


## `settings` are the nodes that change how others show: windows, and each `CanvasModulate`.
func _init(root: Window, settings: Array[Node]) -> void:
	for node in settings:
		if node is CanvasModulate and node.is_visible_in_tree():
			_tints[node.get_canvas()] = node.color.a
		elif node is Window and node != root and node.visible and node.exclusive and node.transient:
			_shut[node.get_parent().get_window()] = true
	window.bounds = Rect2(Vector2.ZERO, root.size)
	var view := _view(root)
	view.show_in(window, window)
	by_node[root] = Item.new()
	by_node[root].open(view)


func of(node: Node) -> Item:
	var item: Item = by_node.get(node)
	if item:
		return item
	var parent := node.get_parent()
	var above: Item = by_node.get(parent)
	if not above:
		above = of(parent)
	item = Item.new()
	if node is Window:
		item.open(_view_of_window(node))
	elif node is SubViewport:
		item.open(_view_in_container(node, above))
		item.holder = above.holder
	else:
		item.follow(above, parent, node, by_node.size())
	by_node[node] = item
	return item


## A window with its title bar, or null if it is not over the game's.
func frame_of(shown: Window) -> Shape:
	var rect := Rect2(shown.position, shown.size)
	if not shown.is_embedded():
		return Shape.of_rect(Transform2D(0, -Vector2(views[0].viewport.position)), rect, window)
	if not shown.borderless:
		rect = rect.grow_side(SIDE_TOP, shown.get_theme_constant(&"title_height"))
	var outer := of(_embedder(shown)).view
	return Shape.of_rect(outer.place, rect, outer.clip) if outer.clip else null


func _view(viewport: Viewport) -> View:
	var view := View.new(viewport)
	view.tints = _tints
	view.is_shut = viewport in _shut
	views.append(view)
	return view


func _view_of_window(shown: Window) -> View:
	var view := _view(shown)
	if not shown.visible:
		return view
	if not shown.is_embedded():
		view.fault = NATIVE_WINDOW
		view.order = [FIRST_FOR_INPUT]
		view.priority = [FIRST_FOR_INPUT]
		return view
	var outer := of(_embedder(shown)).view
	var height := outer.viewport.get_embedded_subwindows().find(shown)
	view.fault = outer.fault
	view.opacity = outer.opacity
	view.order = outer.order + [WINDOW_LAYER, height]
	view.priority = outer.priority + [FIRST_FOR_INPUT, height]
	view.gets_input = view.gets_input and outer.gets_input
	view.show_in(outer.clip, outer.click_clip)
	return view


func _view_in_container(viewport: SubViewport, above: Item) -> View:
	var view := _view(viewport)
	var container := viewport.get_parent() as SubViewportContainer
	view.fault = above.view.fault if container else NO_CONTAINER
	if view.fault or not container.is_visible_in_tree():
		return view
	view.opacity = above.opacity * container.self_modulate.a
	view.order = above.order() + [viewport.get_index()]
	view.priority = above.priority() + [viewport.get_index()]
	view.is_shut = above.view.is_shut
	if container.mouse_filter == Control.MOUSE_FILTER_IGNORE or not above.view.gets_input:
		view.gets_input = false
	view.show_in(above.clip, above.click_clip)
	return view


static func _embedder(shown: Window) -> Viewport:
	var viewport := shown.get_parent().get_viewport()
	while not viewport.gui_embed_subwindows:
		viewport = viewport.get_parent().get_viewport()
	return viewport
