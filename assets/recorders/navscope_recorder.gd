# Writes what every NavigationAgent3D does, for `navscope view LEVEL --recording FILE`. It is for Godot 4.
# Attach it to a node of the scene, or add it as an autoload. The output says where the file is.
extends Node

## The file is replaced on each start.
@export var path: String = "user://navscope.csv"
@export_range(1.0, 60.0) var samples_per_second: float = 10.0
## How far the origin of an agent's body is above its feet.
@export var origin_height: float = 0.0

var _file: FileAccess
var _seconds: float = 0.0
var _next_sample: float = 0.0


func _ready() -> void:
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		push_error("%s cannot be written: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	_file.store_line("time,agent,x,y,z,goal_x,goal_y,goal_z,radius")
	print("Recording agents for navscope in ", ProjectSettings.globalize_path(path))


func _physics_process(delta: float) -> void:
	_seconds += delta
	if _file == null or _seconds < _next_sample:
		return
	_next_sample = _seconds + 1.0 / samples_per_second
	for node: Node in get_tree().root.find_children("*", "NavigationAgent3D", true, false):
		_write(node as NavigationAgent3D)
	_file.flush()


func _write(agent: NavigationAgent3D) -> void:
	var body: Node3D = agent.get_parent() as Node3D
	if body == null:
		return
	# Unlike is_navigation_finished(), these two do not update the agent's path.
	var has_goal: bool = not agent.get_current_navigation_path().is_empty() and not agent.is_target_reached()
	_file.store_line("%.3f,\"%s\",%s,%s,%.3f" % [
		_seconds,
		str(body.get_path()).trim_prefix("/root/").replace("\"", "\"\""),
		_point(body.global_position + Vector3.DOWN * origin_height),
		_point(agent.target_position) if has_goal else ",,",
		agent.radius,
	])


func _point(point: Vector3) -> String:
	return "%.3f,%.3f,%.3f" % [point.x, point.y, point.z]
