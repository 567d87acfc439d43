// The loop of ComputeAsync and MoveTo that most games use. Where no plan says that there is a way, a trip that it finishes shows one.
import { PathfindingService } from "@rbxts/services";
import { studsBetween, watch } from "../../../selftest/world";
import type { Character } from "./cast";

/** Returns how long it took, or nil if it did not get there. It gives each waypoint `patience` seconds. */
export function walkPlainly({ humanoid, root, scale }: Character, goal: Vector3, patience = 2) {
	const path = PathfindingService.CreatePath({ AgentRadius: 2 * scale, AgentHeight: 5 * scale, AgentCanClimb: true });
	const begunAt = time();
	path.ComputeAsync(root.Position, goal);
	for (const { Position, Action } of path.Status === Enum.PathStatus.Success ? path.GetWaypoints() : []) {
		if (Action === Enum.PathWaypointAction.Jump) humanoid!.Jump = true;
		humanoid!.MoveTo(Position);
		if (watch(patience, () => studsBetween(root.Position, Position) < 1.1) >= patience) break;
	}
	humanoid!.Move(Vector3.zero);
	task.wait(0.7);
	return root.Position.sub(goal.add(new Vector3(0, 3 * scale, 0))).Magnitude < 2.5 ? time() - begunAt : undefined;
}
