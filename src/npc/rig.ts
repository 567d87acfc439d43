// The body of an agent: its Model, Humanoid and root part.
import { modelOf } from "../core/model";
import { describeValue } from "../core/naming";
import type { NodeBuilder } from "../core/program";
import { Slot, State } from "../core/state";

/** How far above the floor the root of a rig of the usual size is. */
const USUAL_ROOT_HEIGHT = 3;
/** A goal within this height of such a root counts as level with it. */
const LEVEL_STUDS = 3.5;

export interface Rig {
	readonly model: Instance;
	readonly humanoid: Humanoid;
	readonly root: BasePart;
}

function findHumanoid(agent: unknown): Humanoid | undefined {
	if (!typeIs(agent, "Instance")) return undefined;
	if (agent.IsA("Humanoid")) return agent;
	return agent.IsA("Model") ? agent.FindFirstChildOfClass("Humanoid") : undefined;
}

function refuseAgent(agent: unknown): never {
	const given = typeIs(agent, "Instance") ? `the ${agent.ClassName} "${agent.Name}"` : describeValue(agent);
	error(`bt.npc needs an agent, or a model option, that is a Model with a Humanoid, or that Humanoid; got ${given}`, 0);
}

export function isAlive({ model, humanoid, root }: Rig): boolean {
	return humanoid.Health > 0 && humanoid.Parent === model && root.Parent !== undefined;
}

export function isInWorkspace({ model }: Rig): boolean {
	return model.IsDescendantOf(game.GetService("Workspace"));
}

/** Returns the rig of a Model or a Humanoid, or nil if it is dead or has lost its root. */
export function livingRigOf(model: unknown): Rig | undefined {
	const humanoid = findHumanoid(model);
	const root = humanoid?.RootPart;
	return root && humanoid.Health > 0 ? { model: humanoid.Parent!, humanoid, root } : undefined;
}

export type FindRig = (state: State) => Rig | undefined;

/**
 * Returns a function that finds the agent's rig. The nodes of a tree share what it finds, so a Model that has since
 * lost its Humanoid counts as dead rather than as a mistake.
 */
export function rigFinder(builder: NodeBuilder): FindRig {
	// This slot holds the rig that was last found alive, or false.
	const slot = builder.share(refuseAgent, () => builder.allocate());
	return (state) => {
		const known = state[slot] as Rig | false;
		if (known && isAlive(known)) return known;
		const agent = modelOf(state[Slot.Owner]);
		if (!known && !findHumanoid(agent)) refuseAgent(agent);
		const rig = livingRigOf(agent);
		if (rig) state[slot] = rig;
		else if (!known && findHumanoid(agent)!.Health > 0) error("the agent's Model has no HumanoidRootPart", 0);
		return rig;
	};
}

export function flatten({ X, Z }: Vector3): Vector3 {
	return new Vector3(X, 0, Z);
}

export function flatDistance(a: Vector3, b: Vector3): number {
	return math.sqrt((a.X - b.X) ** 2 + (a.Z - b.Z) ** 2);
}

/**
 * Returns where the root would be if the rig were of the usual size, so that large and small rigs can reach each other.
 */
export function usualPosition(humanoid: Humanoid, root: BasePart): Vector3 {
	const extra = humanoid.HipHeight + root.Size.Y / 2 - USUAL_ROOT_HEIGHT;
	return extra > 0 ? root.Position.sub(new Vector3(0, extra, 0)) : root.Position;
}

/** Returns the distance from a rig to a point. `walkTo` and `isWithin` both use it, so that they agree. */
function measureGap(humanoid: Humanoid, root: BasePart, point: Vector3): number {
	const own = root.Position;
	const height = math.max(point.Y - own.Y, usualPosition(humanoid, root).Y - point.Y);
	return math.sqrt(flatDistance(own, point) ** 2 + math.max(height - LEVEL_STUDS, 0) ** 2);
}

export function gapTo({ humanoid, root }: Rig, point: Vector3): number {
	return measureGap(humanoid, root, point);
}

/** Returns the distance from the agent to a point, or nil if the agent is dead or there is no point. */
export function gapOfAgent(agent: unknown, point: Vector3 | undefined): number | undefined {
	const humanoid = findHumanoid(agent) ?? refuseAgent(agent);
	const root = point && humanoid.RootPart;
	return root && humanoid.Health > 0 ? measureGap(humanoid, root, point) : undefined;
}
