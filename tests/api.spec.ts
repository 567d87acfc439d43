// The Luau types are written by hand, so they are compared here with what exists at run time.
import bt from "@rbxts/canopy";
import { same } from "./support/assert";
import { readFixture } from "./support/host";
import { succeed } from "./support/script";

export = () => {
	const namesIn = (source: string, pattern: string) => {
		const names = new Array<string>();
		for (const [name] of source.gmatch(pattern)) if (!names.includes(name as string)) names.push(name as string);
		return names.sort();
	};
	const luauFields = (typeName: string) => {
		const [body] = readFixture("src/init.luau").match(`type ${typeName}%f[%W][^\n]-= (%b{})`);
		return namesIn(body as string, "\n\t(%w+):");
	};
	const keys = (object: object) => {
		const names = new Array<string>();
		for (const [key] of pairs(object)) names.push(key as string);
		return names.sort();
	};

	it("has the same functions as the Luau type", () => same(keys(bt), luauFields("Api")));

	it("has the same functions in npc", () => same(keys(bt.npc), luauFields("Npc")));

	it("has the same node methods", () => {
		same(keys((getmetatable(succeed) as { __index: object }).__index), luauFields("Node"));
	});

	it("has the same scheduler methods and stats", () => {
		const scheduler = bt.scheduler();
		same([keys(scheduler), keys(scheduler.stats())], [luauFields("Scheduler"), luauFields("SchedulerStats")]);
	});

	it("has the same context members in both languages, and at run time", () => {
		const [declared] = readFixture("src/types/context.ts").match("interface Context<[^\n]-(%b{})");
		const members = luauFields("Context");
		same(namesIn((declared as string).gsub("readonly ", "")[0], "\n\t(%w+)[(:]"), members);
		const context = bt.bind(succeed, {}, {}) as unknown as Record<string, unknown>;
		same(
			members.filter((name) => context[name] === undefined),
			[],
		);
	});

	it("has the same snapshot fields in both languages", () => {
		same(namesIn(readFixture("src/types/snapshot.ts"), "readonly (%w+)"), luauFields("SnapshotEntry"));
	});

	it("returns itself from typed", () => expect(bt.typed()).to.equal(bt as unknown as bt.TypedApi<unknown>));
};
