import bt from "@rbxts/canopy";
import { HttpService } from "@rbxts/services";
import { same } from "../support/assert";
import { host } from "../support/host";
import { forever } from "../support/script";
import { ticksOf, traced } from "../support/trace";

export = () => {
	it("copies any board safely, and encodes as JSON", () => {
		const agent = new Instance("Model");
		agent.Name = "Intruder";
		const trap = setmetatable({}, { __tostring: () => error("ran"), __len: () => error("ran") });
		const board: Record<string | number, unknown> = {
			agent,
			trap,
			nan: 0 / 0,
			bytes: string.char(97, 255, 10),
			long: "é".rep(99),
			7: true,
		};
		board.where = new Vector3(1, 2, 3);
		const context = traced(forever.tag(string.char(200)), board);
		context.tick(math.huge);
		board.nan = 1;
		const trace = bt.export(context);
		same(trace.agents[0].ticks[0].board, [
			["[7]", "boolean", "true"],
			["agent", "Instance", "Intruder"],
			["bytes", "string", "a\u{FFFD} "],
			["long", "string", `${"é".rep(59)}…`],
			["nan", "number", "nan"],
			["trap", "table", "0 entries"],
			["where", "Vector3", "1, 2, 3"],
		]);
		same((HttpService.JSONDecode(HttpService.JSONEncode(trace)) as bt.Trace).trees[0][0].tag, "\u{FFFD}");
	});

	it("shows nested tables two deep, follows changes in them, and holds none of the user's objects", () => {
		const [first, second] = [new Instance("Model"), new Instance("Model")];
		const board = {
			self: {},
			threat: new Map([
				[first, 1],
				[second, 1],
			]),
			a: { b: { c: { d: 1 }, n: 1 } },
		};
		board.self = board;
		const context = traced(forever, board);
		const gone = setmetatable([board.a, board.a.b], { __mode: "v" });
		context.tick();
		board.a.b.n = 2;
		context.tick();
		const entry = (tick: number, key: string) => ticksOf(context)[tick].board.find(([name]) => name === key)![3];
		const nested = (n: string) => [
			[
				"b",
				"table",
				"2 entries",
				[
					["c", "table", "1 entry"],
					["n", "number", n],
				],
			],
		];
		same([entry(0, "a"), entry(1, "a")], [nested("1"), nested("2")]);
		same(entry(0, "threat"), [
			["[Model]", "number", "1"],
			["[Model] 2", "number", "1"],
		]);
		board.a = undefined!;
		host.collect();
		same(gone, []);
	});

	it("bounds a huge board", () => {
		const context = traced(forever, table.create(5000, 1));
		context.tick();
		same(ticksOf(context)[0].board.size(), 65);
	});
};
