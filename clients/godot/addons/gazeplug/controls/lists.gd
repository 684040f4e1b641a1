extends RefCounted
## Where the tabs of a tab bar are, and the items of a list or a menu.

const Parts := preload("../scene/parts.gd")


static func tabs(bar: TabBar) -> Array[Parts.Part]:
	var parts: Array[Parts.Part] = []
	for index in range(bar.get_tab_offset(), bar.tab_count):
		var rect := bar.get_tab_rect(index)
		if bar.get_tab_idx_at_point(rect.get_center()) != index:
			continue
		if bar.tab_close_display_policy != TabBar.CLOSE_BUTTON_SHOW_NEVER or bar.get_tab_button_icon(index):
			rect = _without_buttons(bar, index, rect)
		parts.append(Parts.Part.new(bar.get_tab_title(index), index, rect, not bar.is_tab_disabled(index)))
	if bar.get_offset_buttons_visible():
		parts.append_array(_arrows(bar))
	return _told_apart(parts)


static func items(list: ItemList) -> Array[Parts.Part]:
	var parts: Array[Parts.Part] = []
	var bounds := Rect2(Vector2.ZERO, list.size)
	var scroll := Vector2(0, list.get_v_scroll_bar().value)
	if list.has_method(&"get_h_scroll_bar"):  # from Godot 4.4
		scroll.x = list.call(&"get_h_scroll_bar").value
	var first := maxi(list.get_item_at_position(Vector2.ZERO), 0)
	while first > 0 and list.get_item_rect(first - 1).end.y > scroll.y:
		first -= 1
	for index in range(first, list.item_count):
		var rect := list.get_item_rect(index)
		rect.position -= scroll
		if rect.position.y >= list.size.y:
			break
		if list.is_layout_rtl():
			rect.position.x = list.size.x - rect.end.x
		var enabled := not list.is_item_disabled(index)
		parts.append(
			Parts.Part.new(list.get_item_text(index), index, rect.abs().intersection(bounds), enabled)
		)
	return _told_apart(parts)


## Whether it is the control inside a `PopupMenu` on which the items are drawn.
static func is_menu_body(node: Node) -> bool:
	return (
		node.get_window() is PopupMenu
		and node.get_parent() is ScrollContainer
		and node.get_class() == "Control"
	)


## A menu does not say where its items are, so their heights are worked out as it does.
static func menu_items(body: Control) -> Array[Parts.Part]:
	var menu: PopupMenu = body.get_window()
	var parts: Array[Parts.Part] = []
	var top := 0.0
	for index in menu.item_count:
		var height := _height(menu, index) + menu.get_theme_constant(&"v_separation")
		if not menu.is_item_separator(index):
			var rect := Rect2(0, top, body.size.x, height)
			parts.append(
				Parts.Part.new(menu.get_item_text(index), index, rect, not menu.is_item_disabled(index))
			)
		top += height
	return _told_apart(parts)


static func _height(menu: PopupMenu, index: int) -> int:
	var is_separator := menu.is_item_separator(index)
	var text := menu.atr(menu.get_item_text(index))
	var font := menu.get_theme_font(&"font_separator" if is_separator else &"font")
	var size := menu.get_theme_font_size(&"font_separator_size" if is_separator else &"font_size")
	var heights := [_icon_height(menu, index)]
	if text:
		heights.append(font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).y)
	elif not is_separator:
		heights.append(font.get_height(size))
	if is_separator:
		for style: StringName in [&"separator", &"labeled_separator_left", &"labeled_separator_right"]:
			heights.append(menu.get_theme_stylebox(style).get_minimum_size().y)
	elif menu.is_item_checkable(index):
		for icon: StringName in [&"checked", &"radio_checked"]:
			heights.append(menu.get_theme_icon(icon).get_height())
	return heights.max()


static func _icon_height(menu: PopupMenu, index: int) -> float:
	var icon := menu.get_item_icon(index)
	if not icon:
		return 0.0
	var width := icon.get_width()
	for limit: int in [menu.get_theme_constant(&"icon_max_width"), menu.get_item_icon_max_width(index)]:
		width = mini(width, limit) if limit > 0 else width
	return float(icon.get_height()) * width / maxi(icon.get_width(), 1)


## A look at a tab must not close it.
static func _without_buttons(bar: TabBar, index: int, rect: Rect2) -> Rect2:
	var padding := bar.get_theme_stylebox(&"button_highlight").get_minimum_size().x
	var width := bar.get_theme_stylebox(&"tab_selected").get_margin(SIDE_RIGHT)
	var closes := bar.tab_close_display_policy != TabBar.CLOSE_BUTTON_SHOW_NEVER
	for icon: Texture2D in [bar.get_theme_icon(&"close") if closes else null, bar.get_tab_button_icon(index)]:
		if icon:
			width += icon.get_width() + padding + bar.get_theme_constant(&"h_separation")
	return rect.grow_side(SIDE_LEFT if bar.is_layout_rtl() else SIDE_RIGHT, -minf(width, rect.size.x))


## The two that scroll a bar whose tabs do not all fit.
static func _arrows(bar: TabBar) -> Array[Parts.Part]:
	var size := Vector2(bar.get_theme_icon(&"increment").get_width(), bar.size.y)
	var start := Vector2(0.0 if bar.is_layout_rtl() else bar.size.x - 2 * size.x, 0)
	return [
		Parts.Part.new("left", "left", Rect2(start, size).grow(-1)),
		Parts.Part.new("right", "right", Rect2(start + Vector2(size.x, 0), size).grow(-1)),
	]


## A part's key is its text, which stays when a list is sorted. Where that is not enough, its index is added.
static func _told_apart(parts: Array[Parts.Part]) -> Array[Parts.Part]:
	var counts := {"": 1}
	for part in parts:
		counts[part.label] = counts.get(part.label, 0) + 1
	for part in parts:
		if counts[part.label] > 1:
			part.label += "[%s]" % part.value
	return parts
