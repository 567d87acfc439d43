// Plays the world of one seed, and throws if a guarantee does not hold in it.
import bt from "@rbxts/canopy";
import { Players, Workspace } from "@rbxts/services";
import { createRig, watch } from "../../../selftest/world";
import { same } from "../../support/assert";
import { headless, host } from "../../support/host";
import { createBuilding } from "./building";
import { createCast, Npc } from "./cast";
import { drawUnknowns, Faults, useCollisionGroups } from "./faults";
import { Judge } from "./judge";
import { SightJudge } from "./sight-judge";

const SECONDS = 60;

function clearUp() {
	for (const context of bt.contexts()) context.destroy();
	for (const player of Players.GetPlayers()) headless.removePlayer(player);
	Workspace.ClearAllChildren();
	Workspace.Terrain.Clear();
	Workspace.Gravity = 196.2;
}

/** Empties the world, so that no seed depends on those before it. */
export function beginWorld(seed: number) {
	// The first rig of each type takes a frame to make.
	for (const rigType of Enum.HumanoidRigType.GetEnumItems()) createRig(0, 0, "Rig", 1, rigType);
	clearUp();
	host.frame(60);
	host.setClock(1000 * (seed + 1));
	const random = new Random(seed);
	drawUnknowns(random);
	return random;
}

/** Returns what happened, so that a test can tell that the worlds are not empty. `onFrame` is for debugging. */
export function playWorld(seed: number, onFrame?: () => void) {
	const [random, connections] = [beginWorld(seed), host.connections()];
	const building = createBuilding(random);
	const sight = seed % 4 === 0 ? new RaycastParams() : true;
	const cast = createCast(building, random, sight);
	if (sight !== true) useCollisionGroups(cast, sight);
	const instances = new Set(Workspace.GetDescendants());
	const faults = new Faults(building, cast, random);
	const judge = new Judge(building, cast, faults, random);
	const sightJudge = new SightJudge(cast);
	const added = Workspace.DescendantAdded.Connect((instance) => judge.checkAdded(instance));
	const [ok, problem] = pcall(watch, SECONDS, (dt: number) => {
		onFrame?.();
		judge.step();
		sightJudge.step();
		faults.step(dt);
	});
	added.Disconnect();
	faults.finish();
	cast.scheduler.destroy();
	if (!ok) error(problem, 0);

	task.wait(2);
	const hanging = cast.npcs.filter(
		({ humanoid, disturbedUntil }) =>
			humanoid?.GetState() === Enum.HumanoidStateType.Climbing && disturbedUntil < time() - 2,
	);
	const walking = cast.npcs.filter(
		({ humanoid }) => humanoid && humanoid.Health > 0 && humanoid.MoveDirection !== Vector3.zero,
	);
	const describe = ({ model, root }: Npc) => `${model.Name} at ${root.Position}`;
	same([hanging.map(describe), walking.map(describe)], [[], []], "NPCs that hang, and that walk on after a stop:");
	same(
		Workspace.GetDescendants().mapFiltered((left) =>
			instances.has(left) || left.Name === "SeatWeld" ? undefined : left.GetFullName(),
		),
		[],
		"Instances that are left:",
	);
	clearUp();
	// A walk that begins while the game has slowed its rig cannot tell that from a WalkSpeed that is too low.
	const warnings = host.takeWarnings().filter((text) => text.match("WalkSpeed of [68],")[0] === undefined);
	same([host.connections(), host.takeErrors(), warnings], [connections, [], []], "connections, errors and warnings:");
	return {
		npcs: cast.npcs.size(),
		arrivals: judge.arrivals,
		walks: judge.walks,
		slips: judge.slips.size(),
		...sightJudge.counts,
	};
}
