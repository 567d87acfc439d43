import bt from "@rbxts/canopy";
import { HttpService, ReplicatedStorage } from "@rbxts/services";
import { createAnimation, createFloor, createRig, playingTracks, studsBetween, watch } from "../../selftest/world";
import { between, same, throws } from "../support/assert";
import { drawTree, Fields, Sketch, sketch } from "../support/drawing";
import { readFixture } from "../support/host";
import { createLog, succeed, ticks } from "../support/script";

interface Declaration {
	readonly name: string;
	readonly category: string;
	readonly properties: Fields;
}

export = () => {
	const play = (root: Sketch, count: number, board = {}) => {
		const log = createLog();
		const tree = bt.load(drawTree(root), { Do: (props) => log.work(props.string("as"), props.string("results")) });
		return `${ticks(bt.bind(tree, board), count)}: ${log.take()}`;
	};
	const leaf = (as: string, results: string) => sketch("Do", { as, results });

	describe("the editor's declarations", () => {
		const declarations = HttpService.JSONDecode(readFixture("editor/canopy-nodes.json")) as Array<Declaration>;
		it("include each of Canopy's own nodes", () => {
			const module = ReplicatedStorage.FindFirstChild("own-nodes", true) as ModuleScript;
			const loadable = new Array<string>();
			for (const [name] of pairs((require(module) as { OWN_NODES: Record<string, object> }).OWN_NODES))
				loadable.push(name);
			same(
				loadable.filter((own) => !declarations.some(({ name }) => name === own)),
				[],
			);
		});
		for (const { name, category, properties } of declarations) {
			const children = category === "composite" || category === "decorator" ? [sketch("Runner")] : [];
			const load = (changes: Fields) => bt.load(drawTree(sketch(name, { ...properties, ...changes }, ...children)));
			it(`have a ${name} that loads as it is declared, reads each property, and can be overridden`, () => {
				load(name === "Animate" ? { animation: 5 } : {});
				for (const [key] of pairs(properties))
					throws(() => load({ op: "==", value: 1, animation: 5, [key]: {} }), `"${key}"`);
				same(bt.bind(bt.load(drawTree(sketch(name)), { [name]: succeed }), {}).tick(), "success");
			});
		}
	});

	it("Parallel needs all to succeed, unless it is told otherwise", () => {
		same(play(sketch("Parallel", {}, leaf("a", "S"), leaf("b", "RS")), 2), "RS: a b b+");
		same(play(sketch("Parallel", { succeed: "" }, leaf("a", "R"), leaf("b", "F")), 1), "F: a b a!");
		same(play(sketch("Parallel", { succeed: "1" }, leaf("a", "F"), leaf("b", "RS")), 2), "RS: a b b+");
	});

	it("PreemptivePriority halts first, and Steps keeps its place", () => {
		const alarm = sketch("Sequence", {}, sketch("Flicker"), leaf("x", "S"));
		const root = sketch("PreemptivePriority", {}, alarm, sketch("Steps", {}, leaf("a", "S"), leaf("b", "R")));
		const log = createLog();
		const tree = bt.load(drawTree(root), {
			Flicker: log.ask("", "NYN"),
			Do: (props) => log.work(props.string("as"), props.string("results")),
		});
		ticks(bt.bind(tree, {}), 3);
		same(log.take(), "? a b ? b! x ? b");
	});

	it("When reads the values that editors save", () => {
		const ask = (properties: Fields, entry: unknown) =>
			play(sketch("When", { key: " k ", ...properties }), 1, { k: entry }).sub(1, 1);
		same(
			[
				ask({ op: "", value: "" }, 0),
				ask({}, false),
				ask({ op: "<", value: "30" }, 20),
				ask({ op: "=", value: "true" }, true),
			].join(""),
			"SFSS",
		);
		same(
			[
				ask({ op: "!=", value: "nil" }, false),
				ask({ op: "==", value: "calm" }, "calm"),
				ask({ op: "==", value: false }, undefined),
			].join(""),
			"SSF",
		);
		throws(() => ask({ value: 3 }, 3), '"op" must be set');
		throws(() => ask({ op: "is", value: 3 }, 3), '"When" (n1): bt.when: the operator must be');
	});

	it("refuses a goal that is neither a key nor a point", () => {
		throws(() => bt.load(drawTree(sketch("WalkTo", { goal: "1, 2" }))), 'property "goal" is "1, 2"; expected keys');
		throws(() => bt.load(drawTree(sketch("Face", { goal: "a, b" }))), "expected one key or point");
	});

	it("follows, sees, laps a route on the board and plays a walk as it is drawn", () => {
		createFloor();
		const [rig, foe] = [createRig(), createRig(30, 40)];
		const lap = sketch("Patrol", { goals: "route", laps: "1", pathfinding: "false" });
		const chase = sketch("Follow", { goal: "foe", atLeast: 8, within: 12, facing: "foe" });
		const steps = sketch("MemSequence", {}, lap, sketch("CanSee", { goal: "foe", studs: "" }), chase);
		const route = [new Vector3(30, 0, 0), new Vector3(30, 0, 10)];
		bt.run(bt.load(drawTree(sketch("Locomotion", { walk: "" }, steps))), { route, foe: foe.model }, rig.model, 10);
		between(
			watch(3, () => studsBetween(rig.root.Position, route[0]) <= 3),
			1.5,
			2,
		);
		same(playingTracks(rig)[0].Name, "RunAnim");
		task.wait(4);
		between(studsBetween(rig.root.Position, foe.root.Position), 8, 12);
		throws(
			() => bt.load(drawTree(sketch("Animate", { animation: 5, priority: "High" }))),
			'"priority" is "High"; expected one of',
		);
	});

	it("walks, waves, flees and wanders as it is drawn", () => {
		createFloor();
		const { model, root } = createRig();
		const tree = bt.load(
			drawTree(
				sketch(
					"MemSequence",
					{},
					sketch("WalkTo", { goal: "(30, 0, -10)", within: 2 }),
					sketch("Animate", { animation: createAnimation(1).AnimationId }),
					sketch("Flee", { goal: "fire", distance: 20 }),
					sketch("Wander", { radius: 8 }),
					sketch("Runner"),
				),
			),
		);
		const fire = new Vector3(28, 0, -10);
		bt.run(tree, { fire }, model, 10);
		watch(2.5, () => {});
		between(studsBetween(root.Position, new Vector3(30, 0, -10)), 0, 2);
		between(
			watch(5, () => studsBetween(root.Position, fire) >= 19),
			1,
			3,
		);
		watch(8, () => {});
		between(studsBetween(root.Position, Vector3.zero), 0, 11);
	});
};
