// Rays that see the scenery, and pass through characters.

function characterOf(part: Instance): Instance | undefined {
	for (let model = part.FindFirstAncestorOfClass("Model"); model; model = model.FindFirstAncestorOfClass("Model")) {
		if (model.FindFirstChildOfClass("Humanoid")) return model;
	}
}

/**
 * Returns the first hit on a part that collides and belongs to no character. Listing characters in `ignored` saves a
 * cast for each.
 */
export function castAtScenery(
	origin: Vector3,
	direction: Vector3,
	ignored: Array<Instance>,
): RaycastResult | undefined {
	const params = new RaycastParams();
	params.RespectCanCollide = true;
	params.IgnoreWater = true;
	for (;;) {
		params.FilterDescendantsInstances = ignored;
		const hit = game.GetService("Workspace").Raycast(origin, direction, params);
		const character = hit && characterOf(hit.Instance);
		if (!character) return hit;
		ignored.push(character);
	}
}
