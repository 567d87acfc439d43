// Finds the part that stands for an agent's body.

function findHumanoid(body: Instance): Humanoid | undefined {
	return body.IsA("Humanoid") ? body : body.FindFirstChildOfClass("Humanoid");
}

/** Returns the body itself if it is a part, or else the root of its rig. A plain Model has none. */
export function findRootPart(body: Instance): BasePart | undefined {
	return body.IsA("BasePart") ? body : findHumanoid(body)?.RootPart;
}
