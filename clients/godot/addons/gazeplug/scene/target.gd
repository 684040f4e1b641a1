extends RefCounted
## A node, or a part of one, as the service knows it.

const SETTINGS := {
	&"gaze_dwell": "dwell",
	&"gaze_repeat": "repeat",
	&"gaze_certainty": "certainty",
	&"gaze_tags": "tags",
	&"gaze_name": "name",
	&"gaze_wakes": "wakes",
	&"gaze_rests": "rests",
}
const LONGEST_NAME := 100

var key: String
var node: Node
## The name of a marked part, the index of a tab or an item, or null for the whole node.
var part: Variant
## What the part is called.
var label := ""
## Whether the add-on found it, and so works it. Otherwise the game marked it.
var found := false
## One that is not stays an object, so that a look at it is not taken for one at its neighbour.
var enabled := true
## Whether only a place that a click would reach counts. Otherwise it need only be seen.
var takes_clicks := false
## Settings for which the node has no metadata.
var defaults := {}
## The settings that the service has.
var told := {}


## Whether the node is still in play.
func exists() -> bool:
	return is_instance_valid(node) and node.is_inside_tree() and not node.is_queued_for_deletion()


func settings() -> Dictionary:
	var all := defaults.duplicate()
	for name in node.get_meta_list():
		if name in SETTINGS:
			all[SETTINGS[name]] = _as_json(node.get_meta(name))
	if not enabled:
		all.erase("rests")
		all.dwell = "never"
	return all


## For reports, unless the node has the metadata "gaze_name".
func title() -> String:
	var whole: String = node.text if node is Button and node.text else key.get_slice("#", 0).get_file()
	return (whole + ": " + label if label else whole).left(LONGEST_NAME)


## What JSON cannot hold goes as text, so that the service refuses this object and not the whole message.
static func _as_json(value: Variant) -> Variant:
	if value is float and not is_finite(value):
		return "never" if value == INF else str(value)
	if value is Array or value is PackedStringArray:
		return Array(value).map(_as_json)
	return value if typeof(value) <= TYPE_STRING else str(value)
