extends RefCounted
## What is on the screen: it describes that to the service, and says whether a press can land.

const Items := preload("items.gd")
const Mouse := preload("../controls/mouse.gd")
const Paint := preload("paint.gd")
const Scan := preload("scan.gd")
const Stack := preload("stack.gd")
const Target := preload("target.gd")
const Targets := preload("targets.gd")
const Tracker := preload("tracker.gd")
const Watched := preload("watched.gd")
## Scans also come by the clock, for the changes that the tracker does not notice. Those tend to follow
## others, as at the end of a fade, so the wait starts short and doubles.
const FIRST_WAIT_MS := 250
const LONGEST_WAIT_MS := 2000
const MOST_EDGES := 20_000  # the service's limit
const CROWDED := "More is on the screen than the service takes, so this and others at the back are left out."

var targets := Targets.new()
var finds_controls := false

var _overlay: Node
var _root: Window
var _watched: Watched
var _paint := Paint.new()
var _stack := Stack.new()
var _tracker: Tracker  # null if a scan is due
var _scanned_at := 0
var _wait_ms := FIRST_WAIT_MS
var _scanned_with := []
var _rows: Variant  # the shapes that the service has
var _shown := {}  # and their targets by key
var _reported := {}


## `overlay` is the add-on's own canvas layer.
func _init(overlay: Node) -> void:
	_overlay = overlay
	_root = overlay.get_tree().root
	_watched = Watched.new(overlay.get_tree())
	overlay.get_tree().node_removed.connect(_on_removed)


## For a new connection.
func forget() -> void:
	targets.forget()
	_rows = null
	outdate()


## Say that much may have changed, as after a click.
func outdate() -> void:
	_tracker = null


## The fields of a frame that bring the service up to date. `candidates` are those of its last answer.
func changes(candidates := []) -> Dictionary:
	var fields := {}
	var faults := {}
	var has_changed := not (
		_tracker and _circumstances() == _scanned_with and _tracker.follow(targets, faults)
	)
	var is_due := has_changed or Time.get_ticks_msec() > _scanned_at + _wait_ms
	if is_due:
		_wait_ms = FIRST_WAIT_MS if has_changed else mini(2 * _wait_ms, LONGEST_WAIT_MS)
		_scan(false)
	if is_due or _tracker.has_moved:
		var rows := []
		_shown = {}
		_stack.write(rows, _shown)
		rows = _within_limit(rows)
		if rows != _rows:
			fields.shapes = rows
			_rows = rows
	var objects := targets.tell(_shown) if is_due else targets.update(_shown, candidates)
	if objects:
		fields.objects = objects
	_report_all(faults)
	return fields


## The target that a click at a point of the window is on, as the player last saw the scene.
func clicked(point: Vector2) -> Target:
	var target := _stack.target_at(point)
	return target if target and targets.named(target.key) == target else null


## Where a press at `anchor` lands on the target now, or null if it is gone, hidden or out of a click's reach.
func landing(target: Target, anchor: Vector2, slack: float) -> Variant:
	_scan(true)
	outdate()  # the press will change things
	var point: Variant = _stack.point_on(target, anchor, slack)
	if (
		point == null
		or target.settings() != target.told
		or not target.enabled
		or not _stack.is_seen(target, point)
	):
		return null
	return point if Mouse.reaches(_root, target, point) else null


## Whether the game shows something that can be pressed during a rest.
func can_wake() -> bool:
	for target: Target in targets.told():
		var wakes: bool = target.told.get("rests") == true or target.told.get("wakes") == true
		if wakes and target.enabled and target.exists() and target.node.get_parent() != _overlay:
			if _stack.shows(target):
				return true
	return false


## Tell the developer of a mistake, once.
func report(node: Node, fault: String) -> void:
	var message := "gazeplug: %s: %s" % [node.get_path(), fault]
	if message not in _reported:
		_reported[message] = true
		push_error(message)


func _scan(thorough: bool) -> void:
	targets.tidy()
	var scan := Scan.new(Items.new(_root, _watched.settings()), targets, _paint)
	scan.finds_controls = finds_controls
	scan.overlay = _overlay
	_tracker = scan.run(_watched.nodes(thorough, scan.faults))
	_stack = scan.stack
	_scanned_at = Time.get_ticks_msec()
	_scanned_with = _circumstances()
	_report_all(scan.faults)


func _circumstances() -> Array:
	return [finds_controls, _root.get_tree().paused, _watched.roster()]


func _report_all(faults: Dictionary) -> void:
	for node: Node in faults:
		report(node, faults[node])


func _on_removed(node: Node) -> void:
	targets.remove(node)
	if _tracker and _tracker.knows(node):
		outdate()


## The front ones are kept, since they are the menus, and hide the others.
func _within_limit(rows: Array) -> Array:
	var edges := 0
	for index in range(rows.size() - 1, -1, -1):
		var row: Array = rows[index]
		edges += 4 if row.size() == 5 else 12 if row.size() == 4 else 4 + 2 * row[1].size()
		if edges > MOST_EDGES:
			if CROWDED not in _reported:
				_reported[CROWDED] = true
				report(_shown[row[0]].node if row[0] else _root, CROWDED)
			return rows.slice(index + 1)
	return rows
