import bt from "@rbxts/canopy";
import { contains, same, throws } from "../support/assert";
import { drawTree, Fields, Sketch, sketch } from "../support/drawing";
import { host } from "../support/host";
import { createLog, ticks } from "../support/script";

export = () => {
	/** A leaf called `Do` answers from its property. Each tick is one second. */
	const play = (root: Sketch, count: number) => {
		const log = createLog();
		const tree = bt.load(drawTree(root), { Do: (props) => log.work(props.string("as", "a"), props.string("results")) });
		return `${ticks(bt.bind(tree, {}, undefined, { clock: "dt" }), count, 1)}: ${log.take()}`;
	};
	const leaf = (results: string, as?: string) => sketch("Do", { results, as });

	const COMPOSITES = [
		["Sequence", "S", "RR: a b a b+"],
		["MemSequence", "S", "RR: a b b+"],
		["Priority", "F", "RR: a b a b+"],
		["MemPriority", "F", "RR: a b b+"],
	];
	for (const [name, first, expected] of COMPOSITES) {
		it(`${name} gives ${expected}`, () => same(play(sketch(name, {}, leaf(first), leaf("R", "b")), 2), expected));
	}

	const DECORATORS: Array<[string, Fields, string, number, string]> = [
		["Inverter", {}, "SRF", 3, "FRS: a a a+"],
		["Repeater", { maxLoop: 3 }, "FSF", 1, "F: a a a"],
		["Repeater", { maxLoop: "2" }, "FRS", 2, "RS: a a a+"],
		["Repeater", { maxLoop: -1 }, "SF", 3, "RRR: a a a"],
		["RepeatUntilFailure", { maxLoop: 2 }, "SSSF", 2, "SF: a a a a"],
		["RepeatUntilFailure", { maxLoop: "1e999" }, "SSF", 3, "RRF: a a a"],
		["RepeatUntilSuccess", { maxLoop: 2 }, "FFFS", 2, "FS: a a a a"],
		["RepeatUntilSuccess", {}, "FFS", 3, "RRS: a a a"],
		["Limiter", { maxLoop: 2 }, "S", 3, "SSF: a a"],
		["Limiter", { maxLoop: -1 }, "S", 3, "SSS: a a a"],
		["MaxTime", { maxTime: 2000 }, "R", 3, "RRF: a a+ a!"],
		["Cooldown", { milliseconds: 2000 }, "S", 3, "SFS: a a"],
	];
	for (const [name, properties, results, count, expected] of DECORATORS) {
		it(`${name} over ${results} gives ${expected}`, () =>
			same(play(sketch(name, properties, leaf(results)), count), expected));
	}

	it("has the leaves", () => {
		same(
			["Succeeder", "Failer", "Runner"].map((name) => play(sketch(name), 1)),
			["S: ", "F: ", "R: "],
		);
		same(play(sketch("Wait", { milliseconds: 2000 }), 2), "RS: ");
	});

	it("raises at an Error node, rather than going on", () => {
		throws(() => play(sketch("Priority", {}, sketch("Error"), sketch("Succeeder")), 1), 'Error node "Error" (n2)');
	});

	it("warns of a Sequence of two Waits, but not of a MemSequence", () => {
		const wait = sketch("Wait", { milliseconds: 500 });
		bt.load(drawTree(sketch("MemSequence", {}, wait, wait)));
		bt.load(drawTree(sketch("Sequence", {}, wait, sketch("Succeeder"))));
		same(host.takeWarnings(), []);
		bt.load(drawTree(sketch("Sequence", {}, wait, sketch("Repeater", { maxLoop: 2 }, wait))));
		contains(host.takeWarnings()[0], '"Sequence" (n1)', "MemSequence");
	});
};
