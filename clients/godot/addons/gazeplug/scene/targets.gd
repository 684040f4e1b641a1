extends RefCounted
## Gives each target a key that is the same in every run, and keeps the service's objects up to date.

const Target := preload("target.gd")
const LONGEST_KEY := 110  # of a node and of a part, since the service takes 256 letters in all

var _wholes := {}  # by node
var _parts := {}  # by key
var _taken := {}  # the keys of `_wholes`
var _told := {}  # by key


func whole(node: Node) -> Target:
	var target: Target = _wholes.get(node)
	if not target:
		target = Target.new()
		target.node = node
		target.key = _unused(_shortened(str(node.get_meta(&"gaze_key", _path(node)))))
		_wholes[node] = target
		_taken[target.key] = true
	return target


## `label` tells the parts of a node apart.
func part(of: Target, label: String, value: Variant) -> Target:
	var key := of.key + "#" + _shortened(label)
	var target: Target = _parts.get(key)
	if not (target and is_same(target.node, of.node)):
		target = Target.new()
		target.node = of.node
		target.key = key
		target.label = label
		_parts[key] = target
	target.part = value
	target.found = of.found
	target.enabled = of.enabled
	target.takes_clicks = of.takes_clicks
	return target


## The target of a key in an answer, unless its node has gone.
func named(key: Variant) -> Target:
	var target: Target = _told.get(key)
	return target if target and target.exists() else null


## The whole of a node, if the service knows it.
func of_node(node: Node) -> Target:
	return named(_wholes[node].key) if node in _wholes else null


func told() -> Array:
	return _told.values()


## The rows of "objects" that bring the service up to `shown`, which has the targets by key.
func tell(shown: Dictionary) -> Array:
	var rows := _changed(shown, shown.keys())
	for key: String in _told:
		if key not in shown:
			rows.append([key, null])
	_told = shown
	return rows


## The same, but while the targets stay the same only the settings of the service's `candidates` are read.
func update(shown: Dictionary, candidates: Array) -> Array:
	if shown != _told:
		return tell(shown)
	var keys := []
	for row: Array in candidates:
		if row[0] in shown:
			keys.append(row[0])
	return _changed(shown, keys)


## Call it before a scan. It drops the parts that are out of sight, since a list may go through any number.
func tidy() -> void:
	for key: String in _parts.keys():
		if key not in _told:
			_parts.erase(key)


## For a new connection.
func forget() -> void:
	_told = {}


func remove(node: Node) -> void:
	if node in _wholes:
		_taken.erase(_wholes[node].key)
		_wholes.erase(node)


func _changed(shown: Dictionary, keys: Array) -> Array:
	var rows := []
	for key: String in keys:
		var target: Target = shown[key]
		var is_known: bool = _told.get(key) == target
		if is_known and target.enabled and not (target.told or target.node.get_meta_list()):
			continue
		var settings := target.settings()
		if not is_known or settings != target.told:
			target.told = settings
			rows.append([key, settings.merged({"name": target.title()})])
	return rows


func _unused(key: String) -> String:
	var unused := key
	var number := 1
	while unused in _taken:
		number += 1
		unused = "%s~%d" % [key, number]
	return unused


## Godot numbers a node without a name by how many came before it in the run. Its index is steadier.
static func _path(node: Node) -> String:
	var parent := node.get_parent()
	var step := String(node.name)
	if step.begins_with("@"):
		step = "%s[%d]" % [node.get_class(), node.get_index(true)]
	return _path(parent).path_join(step) if parent and parent.get_parent() else step


static func _shortened(text: String) -> String:
	if text.length() <= LONGEST_KEY:
		return text
	return text.md5_text().left(8) + text.right(LONGEST_KEY - 8)
