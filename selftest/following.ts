// Followers: a pet, a zombie and a horde.
import bt, { Node } from "@rbxts/canopy";
import { Check, withFrames } from "./check";
import {
	createAnimation,
	createFloor,
	createRig,
	expectOutcome,
	Rig,
	runOnce,
	settle,
	studsBetween,
	watch,
} from "./world";

const { npc } = bt;

/** The zombie of the manual. */
export function createZombie(strike: () => void, among: () => Array<Model>): Node<{ target?: Model }, Model> {
	const swing = npc.animate(createAnimation(1, { Hit: 0.5 }), { markers: { Hit: strike } });
	const attack = bt.parallel(
		1,
		1,
	)([npc.follow("target"), swing.guard(npc.canSee("target", 5)).always("success").loop()]);
	const brain = bt.priority([attack.guard(bt.when("target")), bt.wait(math.huge)]);
	return npc.whileAlive(brain.serve(npc.sense("target", { range: 60, among }), npc.locomotion()));
}

function createWalker(x: number, speed: number): Rig {
	const rig = createRig(x, 0, "Walker");
	rig.humanoid.WalkSpeed = speed;
	return rig;
}

/** Has 30 rigs go for one, and returns how far each stands from it afterwards, nearest first. */
function besiege(node: Node<{ target: Model }, Model>): Array<number> {
	createFloor();
	const player = createRig(40, 0);
	const horde = new Array<Rig>();
	for (const index of $range(0, 29)) horde.push(createRig(-4 * (index % 5), 4 * index.idiv(5) - 10));
	task.wait(1);
	let failures = 0;
	const tree = node.finally((_board, _agent, outcome) => (failures += outcome === "failure" ? 1 : 0));
	for (const { model } of horde) bt.run(tree, { target: player.model }, model, 10);
	watch(9, () => {
		assert(
			horde.every(({ root }) => root.Position.Y < 4),
			"one has jumped",
		);
	});
	assert(failures === 0, `${failures} gave up`);
	const offsets = horde
		.map(({ root }) => root.Position.sub(player.root.Position))
		.filter(({ Magnitude }) => Magnitude < 5.5);
	const sides = new Set(offsets.map(({ X, Z }) => `${X > 0} ${Z > 0}`));
	assert(sides.size() >= 3, `they stand on ${sides.size()} of its four sides`);
	return horde.map(({ root }) => studsBetween(root.Position, player.root.Position)).sort();
}

export const FOLLOWING_CHECKS: ReadonlyArray<Check> = [
	withFrames("a zombie at speed 24, behind a player who walks at 8, hits 15 times in 20 s", () => {
		createFloor();
		const [zombie, player] = [createWalker(0, 24), settle(createWalker(20, 8))];
		let hits = 0;
		bt.run(
			createZombie(
				() => (hits += 1),
				() => [player.model],
			),
			{},
			zombie.model,
			10,
		);
		watch(20, () => player.humanoid.MoveTo(new Vector3(400, 0, 0)));
		assert(hits >= 15, `${hits} hits`);
		return `${hits} hits`;
	}),
	withFrames("a pet keeps the pace of an owner who walks steadily, and never stops", () => {
		createFloor();
		const [pet, owner] = [createWalker(0, 24), settle(createWalker(10, 12))];
		bt.run(npc.follow(owner.model, { within: 6 }), {}, pet.model, 10);
		watch(2, () => owner.humanoid.MoveTo(new Vector3(400, 0, 0)));
		let [slowest, fastest] = [math.huge, 0];
		watch(10, () => {
			owner.humanoid.MoveTo(new Vector3(400, 0, 0));
			const speed = pet.root.AssemblyLinearVelocity.X;
			[slowest, fastest] = [math.min(slowest, speed), math.max(fastest, speed)];
			assert(studsBetween(pet.root.Position, owner.root.Position) <= 6.5, "it has fallen behind");
		});
		const range = "%.1f to %.1f studs a second".format(slowest, fastest);
		assert(slowest > 8 && fastest < 16, range);
		return range;
	}),
	withFrames("30 followers of one player stand in rings round it", () => {
		const studs = besiege(npc.follow("target"));
		assert(studs[4] <= 3 && studs[29] < 12, `the fifth is ${studs[4]} studs away, and the last ${studs[29]}`);
	}),
	withFrames("30 that walk to one player neither jump nor give up", () => {
		const studs = besiege(npc.walkTo("target"));
		assert(studs[2] <= 3 && studs[29] < 16, `the third is ${studs[2]} studs away, and the last ${studs[29]}`);
	}),
	withFrames("two that meet head on pass each other", () => {
		createFloor();
		const [west, east] = [createRig(), settle(createRig(40, 0))];
		const runs = [
			runOnce(npc.walkTo(new Vector3(40, 0, 0)), west.model),
			runOnce(npc.walkTo(Vector3.zero), east.model),
		];
		for (const run of runs) expectOutcome(run, "success", 5);
	}),
];
