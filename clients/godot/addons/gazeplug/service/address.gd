extends RefCounted
## Finds the service, and starts the one that ships with the game.

const WEB_URL := "ws://127.0.0.1:4245/ask"
const PROGRAM := "gazeplug-service"


## The `url` and `token` in the file that a running service writes, or nothing.
static func published() -> Dictionary:
	if OS.has_feature("web"):  # a page cannot read the file, and asks the player instead
		return {"url": WEB_URL}
	var reader := JSON.new()
	for folder in _folders():
		var path := folder.path_join("service.json")
		if FileAccess.file_exists(path) and reader.parse(FileAccess.get_file_as_string(path)) == OK:
			if reader.data is Dictionary and reader.data.get("url") is String:
				return reader.data
	return {}


## Gives whether it has started one. That ends by itself once no game is connected.
static func start_service() -> bool:
	var file := PROGRAM + ".exe" if OS.has_feature("windows") else PROGRAM
	for folder in _beside_game():
		var path := folder.path_join(PROGRAM).path_join(file)
		if folder.is_absolute_path() and FileAccess.file_exists(path):
			return OS.create_process(path, ["--page", "--for-game"]) > 0
	return false


## Godot and the service do not always agree on the folder for settings: on macOS only the service obeys
## XDG_CONFIG_HOME, and Flatpak gives the game one of its own.
static func _folders() -> Array[String]:
	if OS.get_environment("GAZEPLUG_HOME"):
		return [OS.get_environment("GAZEPLUG_HOME")]
	var bases := [OS.get_environment("XDG_CONFIG_HOME"), OS.get_config_dir()]
	if OS.has_feature("windows"):
		bases = [OS.get_environment("LOCALAPPDATA")]
	elif OS.get_environment("FLATPAK_ID"):
		bases.append(OS.get_environment("HOME").path_join(".config"))
	var folders: Array[String] = []
	for base: String in bases:
		if base:
			folders.append(base.path_join("gazeplug"))
	return folders


static func _beside_game() -> Array[String]:
	var folders: Array[String] = [OS.get_executable_path().get_base_dir()]
	if folders[0].ends_with(".app/Contents/MacOS"):
		folders.append(folders[0].path_join("../../..").simplify_path())
	folders.append(ProjectSettings.globalize_path("res://"))  # the project's, unless it is exported
	return folders
