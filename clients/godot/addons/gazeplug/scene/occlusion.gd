extends RefCounted
## Ray casts against the triangles of the meshes that a camera draws. They are too slow for every frame.

## Godot builds a tree of a mesh's triangles at the first ray, which would stall the game for a larger one.
const MOST_TRIANGLES := 100_000
const GAP := 0.001  # of a ray's length, so that a surface hides nothing that lies on it


## Whether an opaque mesh lies before a point of the world. `counts` says which nodes may hide it.
static func hides(camera: Camera3D, point: Vector3, counts: Callable) -> bool:
	if not ClassDB.class_has_method(&"TriangleMesh", &"intersect_segment"):  # from Godot 4.5
		return false
	var from := camera.project_position(camera.unproject_position(point), camera.near)
	var to := point.lerp(from, GAP)
	for id in RenderingServer.instances_cull_ray(from, to, camera.get_world_3d().scenario):
		var node := instance_from_id(id) as GeometryInstance3D
		var mesh := _mesh(node)
		if mesh and counts.call(node) and _is_opaque(node, mesh) and node.global_basis.determinant():
			var to_local := node.global_transform.affine_inverse()
			if _hits_front(mesh.generate_triangle_mesh(), to_local * from, to_local * to):
				return true
	return false


## Null unless it is drawn as it is stored.
static func _mesh(node: GeometryInstance3D) -> Mesh:
	if node is CSGShape3D and node.get_meshes():
		return node.get_meshes()[1]
	if node is MeshInstance3D and not (node.skin or node.get_blend_shape_count()):
		return node.mesh
	return null


static func _is_opaque(node: GeometryInstance3D, mesh: Mesh) -> bool:
	var corners := 0
	for surface in mesh.get_surface_count():
		var material := mesh.surface_get_material(surface)
		if node is MeshInstance3D:
			material = node.get_active_material(surface)
		if not _is_plain(node.material_override if node.material_override else material):
			return false
		if mesh is ArrayMesh:
			corners += maxi(mesh.surface_get_array_index_len(surface), mesh.surface_get_array_len(surface))
	return node.transparency == 0 and corners <= 3 * MOST_TRIANGLES


## A shader may show anything.
static func _is_plain(material: Material) -> bool:
	if material is not BaseMaterial3D:
		return material == null
	var fades: bool = material.transparency or material.blend_mode or material.distance_fade_mode
	return not (fades or material.billboard_mode or material.cull_mode == BaseMaterial3D.CULL_FRONT)


## The back of a face is not drawn, as when a camera looks into a room from outside.
static func _hits_front(triangles: Variant, from: Vector3, to: Vector3) -> bool:
	var hit: Dictionary = triangles.intersect_segment(from, to) if triangles else {}
	if not hit:
		return false
	var face: PackedVector3Array = triangles.get_faces().slice(3 * hit.face_index, 3 * hit.face_index + 3)
	if Plane(face[0], face[1], face[2]).is_point_over(from):
		return true
	var step := maxf(GAP * from.distance_to(to), GAP)
	return (
		hit.position.distance_to(to) > step and _hits_front(triangles, hit.position.move_toward(to, step), to)
	)
