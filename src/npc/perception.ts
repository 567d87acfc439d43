// Whom a rig perceives, and which of them it takes for its target.
import type { SenseOptions } from "../types";
import { flatten, isInWorkspace, livingRigOf, Rig } from "./rig";
import { castAtScenery } from "./walls";

/** How far above the root the rig's eyes are. */
const EYE_STUDS = 1.5;
/** Another Model replaces the target only when it is within this fraction of the target's distance. */
const CLEARLY_NEARER = 0.75;

export type Senses = Required<Omit<SenseOptions, "among">> & Pick<SenseOptions, "among">;

export interface TargetMemory {
	target?: Instance;
	/** When the target was last perceived, on the context's clock. */
	perceivedAt: number;
}

interface Candidate extends Rig {
	readonly studs: number;
}

function listModels({ among }: Senses, board: unknown, agent: unknown): ReadonlyArray<Instance> {
	if (among === undefined)
		return game
			.GetService("Players")
			.GetPlayers()
			.mapFiltered((player) => player.Character);
	if (typeIs(among, "string")) return game.GetService("CollectionService").GetTagged(among);
	const models = among(board, agent);
	return typeIs(models, "table") ? models : error(`among returned ${typeOf(models)}; expected a list of Models`, 0);
}

function toCandidate(own: Rig, model: unknown): Candidate | undefined {
	const rig = livingRigOf(model);
	if (!rig || rig.model === own.model || !isInWorkspace(rig)) return undefined;
	return { ...rig, studs: rig.root.Position.sub(own.root.Position).Magnitude };
}

function isInView({ model, root }: Rig, other: Candidate, { angle, sight }: Senses): boolean {
	const offset = other.root.Position.sub(root.Position);
	if (angle < 360 && math.deg(flatten(root.CFrame.LookVector).Angle(flatten(offset))) > angle / 2) return false;
	return !sight || !castAtScenery(root.Position.add(new Vector3(0, EYE_STUDS, 0)), offset, [model, other.model]);
}

/** Chooses the rig's target, and stores it in `targetMemory`. */
export function look(
	own: Rig,
	senses: Senses,
	targetMemory: TargetMemory,
	now: number,
	board: unknown,
	agent: unknown,
): void {
	const inRange = listModels(senses, board, agent)
		.mapFiltered((model) => toCandidate(own, model))
		.filter(({ studs }) => studs <= senses.range)
		.sort((a, b) => a.studs < b.studs);

	let current = toCandidate(own, targetMemory.target);
	if (current && inRange.some(({ model }) => model === current!.model) && isInView(own, current, senses)) {
		targetMemory.perceivedAt = now;
	} else if (now - targetMemory.perceivedAt >= senses.memory) {
		current = undefined;
	}
	// The candidates are tried nearest first, so that most looks cast one ray.
	const limit = current ? current.studs * CLEARLY_NEARER : math.huge;
	const nearer = inRange.find((other) => other.studs < limit && isInView(own, other, senses));
	if (nearer) targetMemory.perceivedAt = now;
	targetMemory.target = (nearer ?? current)?.model;
}
