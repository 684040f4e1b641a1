extends "stage.gd"
## A settings screen with one of each standard control. Nothing is marked, and no gaze signal is handled.

const RestButton := preload("res://addons/gazeplug/rest_button.gd")

var _page: Control
var _controls := {}
var _windows := 0


func _ready() -> void:
	Gaze.dwell = 0.6
	Gaze.finds_controls = true
	var screen: Control = add(Panel.new(), self, Rect2(0, 0, 1100, 560))
	screen.theme = Theme.new()
	screen.theme.default_font_size = 30
	screen.theme.set_constant("v_separation", "PopupMenu", 24)
	screen.theme.set_constant("v_separation", "ItemList", 24)
	_named("Rest", RestButton.new(), screen, Rect2(930, 20, 150, 110))
	_named("Apply", Button.new(), screen, Rect2(930, 430, 150, 110)).pressed.connect(
		_say.bind("pressed", "Apply")
	)
	var tabs := _named("Tabs", TabContainer.new(), screen, Rect2(20, 20, 880, 520))
	_page = _named("   Game   ", Control.new(), tabs)
	_fill_game(_page)
	_fill_more(_named("   More   ", Control.new(), tabs))
	tabs.tab_changed.connect(_say.bind("Tabs"))


func _process(delta: float) -> void:
	super(delta)
	if windows() != _windows:
		_windows = windows()
		print("windows ", _windows)


func mark_by_hand(control: String) -> void:
	_controls[control].add_to_group("gaze")


func value(control: String, property: String) -> Variant:
	return _controls[control].get(property)


func change(control: String, property: String, to: Variant) -> void:
	_controls[control].set(property, to)
	await frames(3)


func windows() -> int:
	return get_viewport().get_embedded_subwindows().size()


func open_dialog() -> void:
	var dialog := AcceptDialog.new()
	dialog.dialog_text = "The game has been saved."
	dialog.ok_button_text = "Fine"
	dialog.get_ok_button().name = "Fine"
	dialog.confirmed.connect(_say.bind("confirmed", "Dialog"))
	add(dialog, _page).popup_centered(Vector2i(400, 200))


func unembed() -> void:
	get_viewport().gui_embed_subwindows = false


func _fill_game(page: Control) -> void:
	_named("Subtitles", CheckBox.new(), page, Rect2(30, 30, 260, 80)).toggled.connect(_say.bind("Subtitles"))
	_named("Music", CheckButton.new(), page, Rect2(30, 150, 260, 80)).toggled.connect(_say.bind("Music"))
	var level := _named("Level", OptionButton.new(), page, Rect2(380, 30, 220, 80))
	for title: String in ["Easy", "Normal", "Hard"]:
		level.add_item(title)
	level.item_selected.connect(_say.bind("Level"))
	var volume := _named("Volume", HSlider.new(), page, Rect2(30, 330, 560, 60))
	volume.value = 50
	volume.drag_ended.connect(func(_changed: bool) -> void: _say(volume.value, "Volume"))
	var languages := _named("Language", ItemList.new(), page, Rect2(640, 170, 220, 270))
	for title: String in ["English", "Deutsch", "Italiano", "Polski", "Suomi", "Svenska", "Dansk"]:
		languages.add_item(title)
	languages.set_item_disabled(2, true)
	languages.item_selected.connect(_say.bind("Language"))


func _fill_more(page: Control) -> void:
	var saves := _named("Saves", ScrollContainer.new(), page, Rect2(30, 30, 380, 400))
	saves.get_v_scroll_bar().value_changed.connect(func(_value: float) -> void: print("scrolled"))
	var column := add(VBoxContainer.new(), saves)
	column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for number in 6:
		var slot := _named("Slot%d" % number, Button.new(), column)
		slot.custom_minimum_size.y = 100
		slot.pressed.connect(_say.bind("pressed", slot.name))
	var menu: PopupMenu = _named("Menu", MenuButton.new(), page, Rect2(500, 10, 200, 70)).get_popup()
	menu.add_icon_item(texture(Color.ORANGE, Vector2i(30, 70)), "Open")
	menu.add_separator()
	menu.add_check_item("Hints")
	menu.add_separator("Other")
	var recent := PopupMenu.new()
	recent.add_item("Castle")
	recent.add_item("Forest")
	recent.index_pressed.connect(_say.bind("Recent"))
	menu.add_submenu_node_item("Recent", recent)
	menu.add_item("Quit")
	menu.index_pressed.connect(_say.bind("Menu"))
	_named("Help", LinkButton.new(), page, Rect2(740, 380, 100, 50)).pressed.connect(
		_say.bind("pressed", "Help")
	)
	var picture := _named("Picture", TextureButton.new(), page, Rect2(500, 340, 120, 100))
	picture.texture_normal = texture(Color.DARK_ORANGE, Vector2i(120, 100))
	picture.pressed.connect(_say.bind("pressed", "Picture"))


func _named(title: String, control: Control, parent: Node, rect := Rect2()) -> Control:
	control.name = title
	if "text" in control:
		control.text = title
	_controls[title] = control
	return add(control, parent, rect)


func _say(what: Variant, who: String) -> void:
	print("changed ", who, " ", what)
